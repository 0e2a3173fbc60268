import type { ComponentProps } from "preact";
import { grouped, rankLabel, sorted } from "./cards";
import { sayCard } from "./sayings";
import { say } from "./words";

const marksOf = (card: string) => ({
  "data-card": card,
  "data-rank": card.charAt(0),
  "data-suit": card.charAt(1),
  "aria-label": sayCard(card),
});

/** One letter to a line. */
const jokerLabel = (rank: string) => [...say(rank === "R" ? "joker_R" : "joker_B")].join("\n");

const Face = ({ card: [rank = "", suit] }: { card: string }) => (
  <>
    <span class="rank">{suit === "J" ? jokerLabel(rank) : rankLabel(rank)}</span>
    <span class="suit" />
    <span class="picture" />
  </>
);

export const Card = ({ card }: { card: string }) => (
  <span class="card" role="img" {...marksOf(card)}>
    <Face card={card} />
  </span>
);

export const CardButton = ({ card, ...rest }: { card: string } & ComponentProps<"button">) => (
  <button type="button" {...marksOf(card)} {...rest}>
    <Face card={card} />
  </button>
);

export const CardBack = () => <span class="card back" role="img" aria-label={say("faceDown")} />;

export const CardBacks = ({ count }: { count: number }) => (
  <>
    {Array.from({ length: count }, (_, index) => (
      <CardBack key={index} />
    ))}
  </>
);

/** Overlapping cards: a play in its groups, or a hand in order. */
export function Fan({ cards, isHand }: { cards: readonly string[]; isHand?: boolean }) {
  // The longest row, if it takes one, two or three. The styles choose which gives the largest cards.
  const rows = [1, 2, 3].map((count) => [`--row-of-${count}`, Math.ceil(cards.length / count)]);
  return (
    <span class="fan" style={Object.fromEntries(rows)}>
      {(isHand ? sorted(cards) : grouped(cards)).map((card) => (
        <Card key={card} card={card} />
      ))}
    </span>
  );
}
