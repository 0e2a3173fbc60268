import type { ReplyOf } from "../server/types";

export type Tournament = ReplyOf<"GET /api/tournaments/{id}">;
export type Listed = ReplyOf<"GET /api/tournaments">["tournaments"][number];
export type Round = ReplyOf<"GET /api/tournaments/{id}/rounds/{round}">;
export type Proof = ReplyOf<"GET /api/tournaments/{id}/proof">;
export type Standing = Tournament["standings"][number];
export type RoundTable = Round["tables"][number];
export type DealAtTable = RoundTable["games"][number];

/** One deal of a tournament, as a table names it. */
export interface Deal {
  id: string;
  round: number;
  deal: number;
}
