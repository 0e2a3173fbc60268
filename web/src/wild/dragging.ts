// Wild cards lie at the front of a hand, where a drag across a chain cannot reach them.

import { type Laid, rankOf, ranksMeant } from "../cards/cards";
import { meantByDrag, RANK_LETTERS } from "../cards/combinations";
import { beats, legalReadings, type Reading, readingOf, wildCardsIn } from "./readings";

const CHAIN_WIDTHS = [1, 2, 3];

/**
 * As `meantByDrag`, but the hand's wild cards fill the gaps of a chain: of one that answers the
 * last play where nothing else does, or of one that runs from one end of the drag to the other.
 */
export function meantByWildDrag(
  dragged: string[],
  hand: string[],
  wild: string,
  last: Laid | null,
): string[] {
  const plain = meantByDrag(dragged, last && ranksMeant(last));
  const others = dragged.filter((card) => rankOf(card) !== wild);
  const chains = filledChains(others, wildCardsIn(hand, wild), wild);
  const toBeat = last && readingOf(last, wild);
  if (toBeat) {
    const asDragged = [dragged, plain].find((cards) => legalReadings(cards, wild, last).length);
    const answer = asDragged ?? chains.find((chain) => beats(chain, toBeat))?.cards;
    if (answer) return answer;
  }
  if (legalReadings(dragged, wild, null).length) return dragged;
  const whole = chains.find(({ as }) => others.every((card) => as.includes(rankOf(card))));
  return whole?.cards ?? plain;
}

/** The chains whose two ends are among these cards: with the fewest wild cards, then the lowest. */
function filledChains(cards: string[], wilds: string[], wild: string): Reading[] {
  const chains = CHAIN_WIDTHS.flatMap((width) => {
    const ofRank = (rank: string) => cards.filter((card) => rankOf(card) === rank).slice(0, width);
    const ends = [...RANK_LETTERS].flatMap((rank, at) => (ofRank(rank).length === width ? at : []));
    const spans = ends.flatMap((low) =>
      ends.filter((high) => high > low).map((high) => [...RANK_LETTERS.slice(low, high + 1)]),
    );
    return spans.flatMap((ranks) => {
      const held = ranks.flatMap(ofRank);
      const gaps = ranks.map((rank) => rank.repeat(width - ofRank(rank).length)).join("");
      if (gaps.length > wilds.length) return [];
      const filled = [...held, ...wilds.slice(0, gaps.length)];
      const chain = readingOf({ cards: filled, as: held.map(rankOf).join("") + gaps }, wild);
      return chain?.length === ranks.length ? [chain] : [];
    });
  });
  const cost = (chain: Reading) => wildCardsIn(chain.cards, wild).length;
  return chains.sort((a, b) => cost(a) - cost(b) || a.low - b.low);
}
