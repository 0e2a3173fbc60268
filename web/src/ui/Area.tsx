/** Each from 0 to 1. */
export type Point = [across: number, up: number];

/** The filled part of a `.graph`, from left to right. It is level up to its first point. */
export function Area({ under }: { under: Point[] }) {
  const [, first] = under[0] ?? [0, 0];
  const [last] = under[under.length - 1] ?? [0, 0];
  const corners: Point[] = [[0, 0], [0, first], ...under, [last, 0]];
  const polygon = corners.map(([across, up]) => `${100 * across}% ${100 * (1 - up)}%`);
  return <span class="area" style={{ clipPath: `polygon(${polygon})` }} />;
}
