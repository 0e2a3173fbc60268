// What a figure holds, each drawn around the hand that holds it.

import { GOLD, Line, oval, RED, Shape, Tint, Tube, WHITE } from "./pen";

const WOOD = "#b97a3c";

export const Cards = () => (
  <>
    {[-26, 0, 26].map((angle) => (
      <g key={angle} transform={`rotate(${angle + 12})`} stroke-width="2.5">
        <Shape d="M-10-35h20v30h-20z" fill={WHITE} />
        <Tint d="M0-30l5 7-5 7-5-7z" fill={RED} />
      </g>
    ))}
  </>
);

export const Ingot = () => (
  <>
    <Shape d={oval(0, -25, 12)} fill="#ffe488" />
    <Shape d="M-25-30q25 15 50 0-1 25-25 25t-25-25z" fill={GOLD} />
    <Line d="M-16-20q3 6 9 8" ink={WHITE} />
  </>
);

export const Hoe = () => (
  <>
    <Tube d="M-3 56L5-62" fill={WOOD} width={5} />
    <Shape d="M-1-68l24 3q6 14 3 29l-14-2q2-11-2-18l-12-1z" fill="#b9c7d1" />
  </>
);

export const Carrot = () => (
  <>
    <Shape
      d="M6-30q-16-12-9-25 9 4 11 13 1-16 11-19 4 10-2 21 7-6 12-3-4 13-17 15z"
      fill="#58b947"
    />
    <Shape d="M-4-28q14-10 25 6Q12 8-8 26-11 0-4-28z" fill="#ff8a2a" />
    <Line d="M-4-17l9 2M15-11l-7-2" width={2} />
  </>
);

export const Tea = () => (
  <>
    <Shape d="M-15-25h30q0 19-15 19t-15-19z" fill={WHITE} />
    <Line d="M-11-18h22" ink="#3f83c9" />
    <Line d="M-5-32q-5-5 0-9t0-9M6-32q-5-5 0-9" ink="#fff9" />
  </>
);

export const Bomb = () => (
  <>
    <Line d="M4-46q2-12 12-13" ink="#e9cf9a" width={4} />
    <Shape d="M-3-49l14 3-2 9-14-3z" fill="#8d93a3" />
    <Shape d={oval(0, -23, 21)} fill="#353a4d" />
    <Line d="M-13-26q2-8 9-10" ink="#aab3cc" width={4} />
    <Tint d="M18-75l3 9 9-3-5 8 8 5-10 1 1 10-7-8-7 6 2-10-9-3 10-3z" fill={GOLD} />
    <Tint d={oval(18, -61, 3.5)} fill={RED} />
  </>
);

export const WhiteFlag = () => (
  <>
    <Tube d="M-2 12L6-62" fill={WOOD} width={2} />
    <Shape d="M7-61q9 8 21 5-3 13 2 25-14 3-26-5z" fill={WHITE} />
  </>
);
