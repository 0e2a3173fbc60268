import { signed } from "../language/figures";

export const sayShare = (share: number) => `${share.toFixed(1).replace(/\.0$/, "")}%`;

export const sayScore = (scoring: string, score: number) =>
  scoring === "duplicate" ? sayShare(score) : signed(score);
