// How a figure takes what has happened: its face, its arms, and what is in the air around it.

import type { ComponentType } from "preact";
import type { Head } from "./heads";
import { Both, GOLD, INK, Line, oval, Shape, Tint, WHITE } from "./pen";
import { Bomb, Cards, Ingot, WhiteFlag } from "./things";

export interface Arm {
  /** A left arm, from the shoulder. */
  sleeve: string;
  hand: [x: number, y: number];
  Holds?: ComponentType;
}

interface Pose {
  left: Arm;
  right: Arm;
  Face: ComponentType<{ head: Head }>;
  Air?: ComponentType;
  /** Transforms. */
  head?: string;
  hat?: string;
  moustache?: string;
}

const MOUTH = "#8a2320";
const TONGUE = "#ff7f78";
const TEARS = "#7fd4ff";

const IN_FRONT: Arm = { sleeve: "M62 144Q36 176 62 180", hand: [67, 179] };
const ASIDE: Arm = { sleeve: "M64 144Q46 168 32 160", hand: [28, 157] };
const ON_HIP: Arm = { sleeve: "M62 144Q26 158 50 176", hand: [56, 178] };
const RAISED: Arm = { sleeve: "M62 146Q28 144 19 122", hand: [16, 115] };
const FLUNG: Arm = { sleeve: "M62 146Q38 152 22 140", hand: [16, 135] };
const HANGING: Arm = { sleeve: "M62 144Q46 160 46 180", hand: [46, 187] };

const Brow = ({ d, head }: { d: string; head: Head }) => <Line d={d} ink={head.brows} width={5} />;

const Cheek = () => <Tint d={oval(64, 112, 9, 6)} fill="#ff7d6b80" />;

const calm: Pose = {
  left: { ...IN_FRONT, Holds: Cards },
  right: ASIDE,
  head: "rotate(-3 100 130)",
  Face: ({ head }) => (
    <>
      <Both>
        <Cheek />
        <Brow d="M70 77q8-5 17-2" head={head} />
        <Tint d={oval(79, 94, 9.5, 11)} fill="#fff" />
        <Tint d={oval(80.5, 94, 7, 8.5)} fill={INK} />
      </Both>
      <Tint d={oval(78, 90.5, 2.8) + oval(117, 90.5, 2.8)} fill="#fff" />
      <Shape d="M87 116q13 4 26 0-2 13-13 13t-13-13z" fill={MOUTH} />
      <Tint d={oval(100, 125, 6, 2.6)} fill={TONGUE} />
    </>
  ),
};

const bombing: Pose = {
  left: ON_HIP,
  right: { ...RAISED, Holds: Bomb },
  head: "rotate(-8 100 130)",
  moustache: "rotate(8 100 108)",
  Face: ({ head }) => (
    <>
      <Both>
        <Cheek />
        <Shape d="M67 88l24 6q-2 9-12 9t-12-15z" fill="#fff" />
        <Tint d={oval(81, 96.5, 4.5)} fill={INK} />
        <Brow d="M66 77l25 9" head={head} />
      </Both>
      <Shape d="M76 113q24 8 48 0-4 20-24 20t-24-20z" fill="#fff" />
      <Line d="M88 117v12M100 118v14M112 117v12" width={1.5} />
    </>
  ),
};

const bombed: Pose = {
  left: FLUNG,
  right: FLUNG,
  head: "rotate(6 100 130)",
  hat: "translate(6 -16) rotate(16 100 50)",
  moustache: "rotate(-10 100 108)",
  Face: () => (
    <>
      <Line d="M54 116l10-6-5 12 11-7M132 72l9-3-6 9 10-3" ink="#77727f" width={4} />
      <Both>
        <Shape d={oval(79, 92, 14)} fill="#fff" />
        <Line d="M79 92a2.5 2.5 0 0 1 5 0 5 5 0 0 1-10 0 7.5 7.5 0 0 1 14-4" width={2.5} />
      </Both>
      <Line d="M83 126l7-6 7 6 7-6 7 6 6-6" width={3.5} />
      <g stroke-width="2">
        <Shape d="M125 112l20 10-3 7-20-10z" fill={WHITE} />
        <Shape d="M137 109l7 3-11 20-7-3z" fill={WHITE} />
      </g>
    </>
  ),
  Air: () => (
    <>
      <Tint d={oval(26, 46, 14) + oval(40, 32, 12) + oval(22, 26, 9)} fill="#c5c2cc" />
      <Tint d={oval(176, 92, 11) + oval(187, 80, 8) + oval(38, 10, 5)} fill="#c5c2cc" />
      <Star x={20} y={84} />
      <Star x={178} y={24} />
    </>
  ),
};

const glad: Pose = {
  left: RAISED,
  right: RAISED,
  head: "rotate(4 100 130)",
  moustache: "rotate(10 100 108)",
  Face: ({ head }) => (
    <>
      <Both>
        <Cheek />
        <Brow d="M68 76q9-7 19-3" head={head} />
        <Line d="M69 97q10-15 20 0" ink={head.eyes} width={4.5} />
      </Both>
      <Shape d="M79 111q21 5 42 0-1 24-21 24t-21-24z" fill={MOUTH} />
      <Tint d="M82 113.5q18 4 36 0l-1 5q-17 3-34 0z" fill="#fff" />
      <Tint d={oval(100, 129, 10, 4.5)} fill={TONGUE} />
    </>
  ),
};

const won: Pose = {
  ...glad,
  right: { ...RAISED, Holds: Ingot },
  Air: () => (
    <>
      <Coin x={18} y={76} />
      <Coin x={34} y={22} />
      <Coin x={176} y={168} />
      <Star x={172} y={30} />
      <Star x={20} y={164} />
    </>
  ),
};

const lost: Pose = {
  left: HANGING,
  right: { ...ASIDE, Holds: WhiteFlag },
  head: "translate(0 6) rotate(-7 100 130)",
  hat: "rotate(-11 100 80)",
  moustache: "rotate(-28 100 108)",
  Face: ({ head }) => (
    <>
      <Both>
        <Tint d="M71 95q-8 20-6 42 7 6 14 0-1-22 6-41z" fill={TEARS} />
        <Line d="M73 104q-3 10-3 20" ink="#fff" width={2} />
        <Line d="M68 93q11 6 22 1" ink={head.eyes} width={4.5} />
        <Brow d="M68 84q12-1 20-9" head={head} />
      </Both>
      <Shape d="M85 131q0-17 15-17t15 17q-15-5-30 0z" fill={MOUTH} />
    </>
  ),
  Air: () => <Tint d="M26 112q12 16 0 18-12-2 0-18zM16 140q9 12 0 14-9-2 0-14z" fill={TEARS} />,
};

type Spot = { x: number; y: number };

const Star = ({ x, y }: Spot) => (
  <Tint d={`M${x} ${y - 12}q2 10 12 12-10 2-12 12-2-10-12-12 10-2 12-12z`} fill={WHITE} />
);

const Coin = ({ x, y }: Spot) => (
  <g stroke-width="2">
    <Shape d={oval(x, y, 10)} fill={GOLD} />
    <Shape d={`M${x - 3} ${y - 3}h6v6h-6z`} fill="#b57d17" />
  </g>
);

export const POSES = { calm, bombing, bombed, glad, won, lost };

export type Mood = keyof typeof POSES;
