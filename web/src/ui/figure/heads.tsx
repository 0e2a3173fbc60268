// The faces that a player can choose, and the bot's. Their eyes and mouths come from the mood.

import type { ComponentType } from "preact";
import { Both, GOLD, INK, Line, oval, RED, Shape, SKIN, Tint, WHITE } from "./pen";

export interface Head {
  hands: string;
  /** Of closed eyes and of brows, where ink would not show. */
  eyes?: string;
  brows?: string;
  /** Drawn under the eyes and mouth, and over them. */
  Under: ComponentType;
  Over?: ComponentType;
}

const FACE = "M100 40c-34 0-50 20-52 46-9 31 14 53 52 53s61-22 52-53c-2-26-18-46-52-46z";

const BLACK_HAIR = "#33262e";
const BROWN_HAIR = "#8a4a28";
const PANDA = "#3f3a48";
const TIGER = "#ffa630";

const Human = () => (
  <>
    <Both>
      <Shape d={oval(45, 97, 10, 11)} fill={SKIN} />
    </Both>
    <Shape d={FACE} fill={SKIN} />
    <Tint d="M49 114c14 26 88 26 102 0-5 31-97 31-102 0z" fill="#f2b183" />
    <Tint d={oval(100, 104, 7, 5)} fill="#f5a37e" />
  </>
);

const lad: Head = {
  hands: SKIN,
  Under: () => (
    <>
      <Human />
      <Shape
        d="M48 90C36 52 62 30 92 31l8-9 3 9 12-6-2 8c30 3 49 25 39 57-7-7-10-16-11-26-12 2-22-1-29-7-12 9-34 10-53 7-1 10-4 19-11 26z"
        fill={BLACK_HAIR}
      />
    </>
  ),
};

const girl: Head = {
  hands: SKIN,
  Under: () => (
    <>
      <Both>
        <Shape d={oval(48, 50, 20)} fill={BLACK_HAIR} />
        <Shape d="M44 68l-18 8 12 12zM46 68l-3 22 12-6z" fill={RED} />
      </Both>
      <Human />
      <Shape
        d="M47 94C34 14 166 14 153 94c-6-10-8-18-9-24-18 0-36-6-44-17-8 11-26 17-44 17-1 6-3 14-9 24z"
        fill={BLACK_HAIR}
      />
    </>
  ),
};

const elder: Head = {
  hands: SKIN,
  brows: WHITE,
  Under: () => (
    <>
      <Shape d={oval(100, 34, 13)} fill={WHITE} />
      <Human />
      <Both>
        <Shape d="M48 92c-9-18-3-34 12-39 2 14-2 30-12 39z" fill={WHITE} />
      </Both>
      <Line d="M88 54q12-4 24 0M91 62q9-3 18 0" ink="#d99468" width={2} />
      <Shape d="M70 120q12-16 30-11 18-5 30 11c0 22-18 30-30 46-12-16-30-24-30-46z" fill={WHITE} />
    </>
  ),
};

const scholar: Head = {
  hands: SKIN,
  Under: () => (
    <>
      <Shape d="M38 128C14 2 186 2 162 128q-62 20-124 0z" fill={BROWN_HAIR} />
      <Human />
      <Shape
        d="M44 100C30 14 170 14 156 100c-6-8-9-18-10-28-28 0-52-5-68-18-4 12-12 18-22 20-1 10-5 19-12 26z"
        fill={BROWN_HAIR}
      />
    </>
  ),
  Over: () => <Line d={`${oval(79, 94, 16)}${oval(121, 94, 16)}M95 92h10`} />,
};

const panda: Head = {
  hands: PANDA,
  eyes: WHITE,
  Under: () => (
    <>
      <Both>
        <Shape d={oval(53, 50, 18)} fill={PANDA} />
      </Both>
      <Shape d={FACE} fill={WHITE} />
      <Both>
        <Tint d="M86 78c12 5 10 24-3 31s-26-1-23-13 15-22 26-18z" fill={PANDA} />
      </Both>
      <Tint d={oval(100, 106, 7, 4.5)} fill={INK} />
    </>
  ),
};

const tiger: Head = {
  hands: TIGER,
  Under: () => (
    <>
      <Both>
        <Shape d={oval(54, 51, 17)} fill={TIGER} />
        <Tint d={oval(53, 50, 9)} fill={WHITE} />
      </Both>
      <Shape d={FACE} fill={TIGER} />
      <Tint d={oval(100, 120, 29, 17)} fill={WHITE} />
      <Line d="M90 50h20M92 58h16M88 66h24M100 50v16" width={3.5} />
      <Both>
        <Tint d="M48 86l15 7-16 4zM46 103l14 3-13 7z" fill={INK} />
      </Both>
      <Shape d="M94 103h12l-6 6z" fill={RED} />
    </>
  ),
};

export const ROBOT: Head = {
  hands: "#e6f0f7",
  eyes: "#6ff0dc",
  brows: "#6ff0dc",
  Under: () => (
    <>
      <Line d="M100 44V26" />
      <Shape d={oval(100, 23, 7)} fill={RED} />
      <Both>
        <Shape d="M50 78H40q-6 16 0 32h10z" fill={GOLD} />
      </Both>
      <Shape d="M76 42h48q28 0 28 28v40q0 28-28 28H76q-28 0-28-28V70q0-28 28-28z" fill="#e6f0f7" />
      <Shape d="M76 66h48q18 0 18 18v6q0 18-18 18H76q-18 0-18-18v-6q0-18 18-18z" fill="#27405a" />
    </>
  ),
};

/** By the number that an account stores. */
export const HEADS = [lad, girl, elder, scholar, panda, tiger] as const;
