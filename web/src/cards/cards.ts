// A card is its rank and then its suit, as in "TH". The jokers' suit is J.

/** High to low, as a hand is shown. */
export const RANKS = [..."RB2AKQJT9876543"];

export const rankOf = (card: string) => card.charAt(0);

export const isJoker = (rank: string) => rank === "B" || rank === "R";

/** As printed on a card. */
export const rankLabel = (rank: string) => (rank === "T" ? "10" : rank);

export function sorted(cards: readonly string[]): string[] {
  const place = (card: string) => RANKS.indexOf(rankOf(card)) * 8 + "SHCD".indexOf(card.charAt(1));
  return [...cards].sort((a, b) => place(a) - place(b));
}

/** With the larger groups first, so that a trio comes before its kicker. */
export function grouped(cards: readonly string[]): string[] {
  const size = (card: string) => cards.filter((other) => rankOf(other) === rankOf(card)).length;
  return sorted(cards).sort((a, b) => size(b) - size(a));
}
