import { signed } from "../language/figures";
import { classes } from "./classes";

export const Score = ({ of, inChips }: { of: number; inChips?: boolean }) => (
  <b class={classes("score", of > 0 && "up", inChips && "chips")}>{signed(of)}</b>
);
