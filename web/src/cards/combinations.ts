// Enough of the combinations to help a player choose. The server judges every play, and a test
// holds this file to the engine.

/** Low to high. A rank below is an index into this. */
export const RANK_LETTERS = "3456789TJQKA2BR";

const ACE = 11;
const TWO = 12;
const [SMALL_JOKER, BIG_JOKER] = [13, 14];

/** `length` consecutive ranks, with `width` cards of each. */
interface Body {
  width: number;
  length: number;
}

/** A body from the rank `low`, with `kickers` kickers of `kickerWidth` cards for each of its ranks. */
export interface Combination extends Body {
  kind: string;
  low: number;
  kickers: number;
  kickerWidth: number;
}

type ShapeRow = [
  kind: string,
  width: number,
  shortest: number,
  kickers: number,
  kickerWidth: number,
];

const SHAPE_ROWS: ShapeRow[] = [
  ["single", 1, 1, 0, 0],
  ["pair", 2, 1, 0, 0],
  ["trio", 3, 1, 0, 0],
  ["trio_single", 3, 1, 1, 1],
  ["trio_pair", 3, 1, 1, 2],
  ["straight", 1, 5, 0, 0],
  ["pair_chain", 2, 3, 0, 0],
  ["plane", 3, 2, 0, 0],
  ["plane_singles", 3, 2, 1, 1],
  ["plane_pairs", 3, 2, 1, 2],
  ["four_singles", 4, 1, 2, 1],
  ["four_pairs", 4, 1, 2, 2],
  ["bomb", 4, 1, 0, 0],
];
const SHAPES = SHAPE_ROWS.map(([kind, width, shortest, kickers, kickerWidth]) => {
  return { kind, width, shortest, kickers, kickerWidth };
});
const PLAIN_CHAINS = SHAPES.filter(({ shortest, kickers }) => shortest > 1 && !kickers);
const ROCKET: Combination = {
  kind: "rocket",
  width: 1,
  kickers: 0,
  kickerWidth: 0,
  low: SMALL_JOKER,
  length: 2,
};

function countsOf(cards: string[]): number[] {
  const counts = Array(RANK_LETTERS.length).fill(0);
  for (const card of cards) counts[RANK_LETTERS.indexOf(card.charAt(0))]++;
  return counts;
}

const holdsRocket = (counts: number[]) => Boolean(counts[SMALL_JOKER] && counts[BIG_JOKER]);

const isBomb = ({ kind }: Combination) => kind === "bomb" || kind === "rocket";

const range = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => from + index);

function highestLow({ width, length }: Body): number {
  if (length > 1) return ACE - length + 1;
  return width === 1 ? BIG_JOKER : TWO;
}

/** The lowest rank of each such body that the counts hold, from low to high. */
function bodiesIn(counts: number[], { width, length }: Body): number[] {
  const highest = highestLow({ width, length });
  const lows: number[] = [];
  let run = 0;
  for (const [rank, count] of counts.entries()) {
    run = count >= width ? run + 1 : 0;
    const low = rank - length + 1;
    if (run >= length && low <= highest) lows.push(low);
  }
  return lows;
}

/** Whether the ranks outside a body give it its kickers. */
function hasKickers(counts: number[], { low, length, kickers, kickerWidth }: Combination) {
  const spare = counts.map((count, rank): number => {
    if (rank >= low && rank < low + length) return 0;
    if (kickerWidth === 2) return count >= 2 ? 1 : 0;
    const wouldExtendBody = rank <= ACE && (rank === low - 1 || rank === low + length);
    return Math.min(count, wouldExtendBody ? 2 : 3);
  });
  const total = spare.reduce((sum, count) => sum + count);
  return total - (holdsRocket(spare) ? 1 : 0) >= kickers * length;
}

export function classify(cards: string[]): Combination | null {
  const counts = countsOf(cards);
  if (holdsRocket(counts)) return cards.length === 2 ? ROCKET : null;
  for (const shape of SHAPES) {
    const { shortest } = shape;
    const length = cards.length / (shape.width + shape.kickers * shape.kickerWidth);
    if (!Number.isInteger(length) || (shortest === 1 ? length !== 1 : length < shortest)) continue;
    const found = bodiesIn(counts, { width: shape.width, length })
      .map((low) => ({ ...shape, low, length }))
      .find((play) => hasKickers(counts, play));
    if (found) return found;
  }
  return null;
}

/** Whether nothing of the same kind and length is higher. */
export const isHighest = (play: Combination) => play.low >= highestLow(play);

/** Whether any cards of the hand beat the last play. */
export function canBeat(hand: string[], last: string[]): boolean {
  const [counts, play] = [countsOf(hand), classify(last)];
  if (play === ROCKET) return false;
  if (!play || holdsRocket(counts)) return true;
  if (!isBomb(play) && counts.includes(4)) return true;
  return higherBodies(hand, play).length > 0;
}

/** The lowest rank of each play in the hand that is of the same kind and length, but higher. */
export function higherBodies(hand: string[], play: Combination): number[] {
  const counts = countsOf(hand);
  return bodiesIn(counts, play).filter(
    (low) => low > play.low && hasKickers(counts, { ...play, low }),
  );
}

/**
 * What a player who drags across these cards means: all of them if they are a combination, or hold
 * no chain. Otherwise the lowest chain that answers the last play, or the one with the most ranks.
 */
export function meantByDrag(cards: string[], last: string[] | null): string[] {
  const [counts, toBeat, whole] = [countsOf(cards), last && classify(last), classify(cards)];
  const chains = range(2, ACE + 2).flatMap((length) =>
    PLAIN_CHAINS.filter(({ shortest }) => length >= shortest).flatMap((shape) =>
      bodiesIn(counts, { width: shape.width, length }).map((low) => ({ ...shape, low, length })),
    ),
  );
  const answer = chains.find(
    ({ kind, length, low }) =>
      kind === toBeat?.kind && length === toBeat.length && low > toBeat.low,
  );
  const chain = answer ?? (whole ? null : chains.pop());
  if (!chain) return cards;
  return [...RANK_LETTERS.slice(chain.low, chain.low + chain.length)].flatMap((rank) =>
    cards.filter((card) => card.startsWith(rank)).slice(0, chain.width),
  );
}
