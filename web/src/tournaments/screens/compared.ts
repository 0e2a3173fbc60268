// The lines of a comparison: how each table did in one seat of a duplicate deal, the best first.

import type { DealAtTable, Round, RoundTable } from "../types";

export interface Line {
  score: number;
  share: number;
  /** The id of its game; or of one of them, where the line stands for several tables. */
  game: string;
  tables: number;
  /** Set where the line is one table that was read. */
  known?: { table: RoundTable; played: DealAtTable; isMine: boolean };
}

/** A round of a thousand tables is not read whole. Those left out share a line for each score. */
export function linesOf(round: Round, deal: number, seat: number): Line[] {
  const { yours, tables, count } = round;
  const others =
    tables.length < count ? [] : tables.filter(({ number }) => number !== yours?.number);
  const read = [...(yours ? [yours] : []), ...others].flatMap((table) => {
    const played = table.games.find((game) => game.deal === deal);
    return played ? [{ table, played, isMine: table === yours }] : [];
  });
  const scores = round.comparisons.find((one) => one.deal === deal)?.seats[seat] ?? [];
  return scores.flatMap(({ score, share, table: game, tables }): Line[] => {
    const named = read
      .filter(({ played }) => played.scores?.[seat] === score)
      .map((known) => ({ score, share, game: known.played.table ?? game, tables: 1, known }));
    const rest = tables - named.length;
    return rest > 0 ? [...named, { score, share, game, tables: rest }] : named;
  });
}

/** How many of the other tables did worse than that line, the same, and better. */
export function tally(lines: Line[], { score }: Line) {
  const count = (sign: number) =>
    lines.reduce(
      (sum, line) => sum + (Math.sign(line.score - score) === sign ? line.tables : 0),
      0,
    );
  return { worse: count(-1), same: count(0) - 1, better: count(1) };
}
