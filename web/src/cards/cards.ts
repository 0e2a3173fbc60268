// A card is its rank and then its suit, as in "TH". The jokers' suit is J.

/** High to low, as a hand is shown. */
export const RANKS = [..."RB2AKQJT9876543"];

export const rankOf = (card: string) => card.charAt(0);

export const isJoker = (rank: string) => rank === "B" || rank === "R";

/** As printed on a card. */
export const rankLabel = (rank: string) => (rank === "T" ? "10" : rank);

/** Cards that were played. In the wild mode, `as` has the rank that each stands for. */
export interface Laid {
  cards: string[];
  as?: string | null;
}

export const ranksMeant = ({ cards, as }: Laid) => (as ? [...as] : cards.map(rankOf));

/** The rank that one card of a play stands for. */
export const rankMeant = (play: Laid, card: string) => ranksMeant(play)[play.cards.indexOf(card)];

/** As a hand is shown, with any wild rank first. */
export const ranksInOrder = (wild?: string | null) =>
  wild ? [wild, ...RANKS.filter((rank) => rank !== wild)] : RANKS;

export function sorted(cards: readonly string[], wild?: string | null): string[] {
  const ranks = ranksInOrder(wild);
  const place = (card: string) => ranks.indexOf(rankOf(card)) * 8 + "SHCD".indexOf(card.charAt(1));
  return [...cards].sort((a, b) => place(a) - place(b));
}

/** A card, and the rank that it shows. */
export interface Face {
  card: string;
  rank: string;
}

/** With the larger groups first, so that a trio comes before its kicker. */
export function grouped(play: Laid): Face[] {
  const faces = sorted(play.cards).map((card) => ({ card, rank: rankMeant(play, card) ?? "" }));
  const size = (rank: string) => ranksMeant(play).filter((other) => other === rank).length;
  const isStandIn = (face: Face) => Number(face.rank !== rankOf(face.card));
  return faces.sort(
    (a, b) =>
      size(b.rank) - size(a.rank) ||
      RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank) ||
      isStandIn(a) - isStandIn(b),
  );
}
