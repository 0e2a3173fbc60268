// The landlord's silks, the two peasants' working clothes, and the coats worn before the bidding.

import type { ComponentType } from "preact";
import { Both, GOLD, Line, oval, RED, Shape, SKIN, Tint, Tube, WHITE } from "./pen";
import { Carrot, Hoe, Ingot, Tea } from "./things";

interface Outfit {
  sleeves: string;
  Body: ComponentType;
  Hat?: ComponentType;
  /** Held while nothing is happening. */
  Belonging: ComponentType;
}

const SATIN = "#3a2547";
const STRAW = "#f2c35f";
const TUNIC = "M70 126c-14 12-17 38-14 62q44 11 88 0c3-24 0-50-14-62z";

const Shoe = ({ fill }: { fill: string }) => <Shape d="M94 203v9H64q-2-12 14-12z" fill={fill} />;

const landlord: Outfit = {
  sleeves: RED,
  Belonging: Ingot,
  Body: () => (
    <>
      <Both>
        <Shoe fill={SATIN} />
      </Both>
      <Shape d="M68 124c-26 16-32 50-22 74q54 15 108 0c10-24 4-58-22-74z" fill={RED} />
      <Shape d="M44 190q56 16 112 0l-2 8q-54 15-108 0z" fill={GOLD} />
      <Shape d="M68 124c-16 10-25 28-26 50q58 24 116 0c-1-22-10-40-26-50z" fill={SATIN} />
      <Line d="M47 171q53 21 106 0M76 136q24 30 48 0" ink={GOLD} />
      <Shape d={oval(104, 164, 14)} fill={GOLD} />
      <Shape d="M100 160h8v8h-8z" fill={SATIN} />
    </>
  ),
  Hat: () => (
    <>
      <Shape d={oval(100, 14, 7)} fill={RED} />
      <Shape d="M50 58C50 4 150 4 150 58z" fill={SATIN} />
      <Line d="M100 20q-24 8-27 30M100 20q24 8 27 30" ink="#c79a3a" width={2} />
      <Shape d="M46 55q54-18 108 0v15q-54-17-108 0z" fill={RED} />
      <Shape d={oval(100, 52, 11, 12)} fill={GOLD} />
      <Tint d={oval(100, 52, 6.5, 7.5)} fill="#1fb383" />
      <Tint d={oval(98, 49, 2)} fill={WHITE} />
    </>
  ),
};

const WorkClothes = ({ vest, sash }: { vest: string; sash: string }) => (
  <>
    <Both>
      <Tube d="M84 192v10" fill={SKIN} width={11} />
      <Shoe fill={STRAW} />
      <Shape d="M64 180h36l-4 18H68z" fill="#4c4a5e" />
    </Both>
    <Shape d={TUNIC} fill={WHITE} />
    <Both>
      <Shape d="M70 126c-14 12-17 38-14 60l30 4q8-32 0-62z" fill={vest} />
    </Both>
    <Shape d="M56 176q44 10 88 0v11q-44 11-88 0z" fill={sash} />
    <Shape d="M108 185l-3 17 9-3 8 2-7-16z" fill={sash} />
    <Tint d="M120 153l15-2 2 15-15 2z" fill={STRAW} />
    <Line d="M125 150v5M131 149v5M127 165v5M133 164v5" width={1.5} />
  </>
);

const strawHat: Outfit = {
  sleeves: WHITE,
  Belonging: Hoe,
  Body: () => <WorkClothes vest="#2f7cc4" sash={RED} />,
  Hat: () => (
    <>
      <Shape d="M18 62Q64 42 100 8q36 34 82 54-82 12-164 0z" fill={STRAW} />
      <Tint d="M100 12q36 33 76 49-24 3-46 4-12-28-30-53z" fill="#dba23f" />
      <Line d="M100 10L52 64M100 10L84 66M100 10l18 56M100 10l50 54" ink="#a8732a" width={1.5} />
      <Shape d="M70 33q30 9 60 0l10 7q-40 13-80 0z" fill={RED} />
    </>
  ),
};

const towel: Outfit = {
  sleeves: WHITE,
  Belonging: Carrot,
  Body: () => <WorkClothes vest="#3da04c" sash="#f08a24" />,
  Hat: () => (
    <>
      <Shape d="M45 74C36 8 164 8 155 74q-55-24-110 0z" fill={WHITE} />
      <Line d="M49 62q51-22 102 0M53 52q47-22 94 0" ink="#3f83c9" />
      <Both>
        <Shape d="M98 46Q72 40 66 14q26 2 34 28z" fill={WHITE} />
        <Line d="M74 27l8-6" ink="#3f83c9" />
      </Both>
      <Shape d={oval(100, 48, 10, 9)} fill={WHITE} />
    </>
  ),
};

const coat = (cloth: string): Outfit => ({
  sleeves: cloth,
  Belonging: Tea,
  Body: () => (
    <>
      <Both>
        <Shape d="M68 180h32l-5 24H73z" fill="#4c4a5e" />
        <Shoe fill={SATIN} />
      </Both>
      <Shape d={TUNIC} fill={cloth} />
      <Line d="M100 138v55" width={2} />
      <Line d="M92 152h16M92 165h16M92 178h16" ink={GOLD} width={3.5} />
    </>
  ),
});

export const OUTFITS = {
  landlord,
  strawHat,
  towel,
  blueCoat: coat("#4a86c5"),
  plumCoat: coat("#a25aa8"),
  ochreCoat: coat("#d9822f"),
};

export type Costume = keyof typeof OUTFITS;
