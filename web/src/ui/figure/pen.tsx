// What the figures are drawn with. Each stands in a box of 200 by 220, with its nose at 100, 104.

import type { ComponentChildren } from "preact";

export const INK = "#3b2117";
export const SKIN = "#ffd3a6";
export const GOLD = "#ffcf45";
export const RED = "#d5352b";
export const WHITE = "#fffaf0";

/** Filled, with an outline. */
export const Shape = ({ d, fill }: { d: string; fill: string }) => <path d={d} fill={fill} />;

/** Filled, with no outline. */
export const Tint = ({ d, fill }: { d: string; fill: string }) => (
  <path d={d} fill={fill} stroke="none" />
);

export const Line = ({ d, ink, width }: { d: string; ink?: string; width?: number }) => (
  <path d={d} fill="none" stroke={ink} stroke-width={width} />
);

/** A thick line with an outline, as a sleeve or a handle is. */
export const Tube = ({ d, fill, width }: { d: string; fill: string; width: number }) => (
  <>
    <Line d={d} width={width + 6} />
    <Line d={d} ink={fill} width={width} />
  </>
);

/** The path of an ellipse or a circle. */
export const oval = (x: number, y: number, across: number, up = across) =>
  `M${x - across} ${y}a${across} ${up} 0 1 0 ${2 * across} 0a${across} ${up} 0 1 0 ${-2 * across} 0z`;

type Parts = { children: ComponentChildren };

export const Mirrored = ({ children }: Parts) => (
  <g transform="matrix(-1 0 0 1 200 0)">{children}</g>
);

/** Draws the left half, and the right half from it. */
export const Both = ({ children }: Parts) => (
  <>
    {children}
    <Mirrored>{children}</Mirrored>
  </>
);
