import type { ComponentProps } from "preact";
import { grouped, isJoker, type Laid, rankLabel, rankOf, sorted } from "./cards";
import { sayCard } from "./sayings";
import { say } from "./words";

interface Shown {
  card: string;
  /** The game's wild rank. */
  wild?: string | null;
  /** The rank on its face, where a wild card stands for another. */
  rank?: string;
}

const marksOf = ({ card, wild, rank = rankOf(card) }: Shown) => ({
  "data-card": card,
  "data-rank": rank,
  // A wild card has a star in place of its suit.
  "data-suit": rankOf(card) === wild ? "wild" : card.charAt(1),
  "aria-label": sayCard(card, wild, rank),
});

/** One letter to a line. */
const jokerLabel = (rank: string) => [...say(rank === "R" ? "joker_R" : "joker_B")].join("\n");

const Printing = ({ card, rank = rankOf(card) }: Shown) => (
  <>
    <span class="rank">{isJoker(rank) ? jokerLabel(rank) : rankLabel(rank)}</span>
    <span class="suit" />
    <span class="picture" />
  </>
);

export const Card = (shown: Shown) => (
  <span class="card" role="img" {...marksOf(shown)}>
    <Printing {...shown} />
  </span>
);

export const CardButton = ({ card, wild, rank, ...rest }: Shown & ComponentProps<"button">) => (
  <button type="button" {...marksOf({ card, wild, rank })} {...rest}>
    <Printing card={card} rank={rank} />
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
export function Fan({
  cards,
  as,
  wild,
  isHand,
}: Laid & Pick<Shown, "wild"> & { isHand?: boolean }) {
  const faces = isHand ? sorted(cards, wild).map((card) => ({ card })) : grouped({ cards, as });
  // The longest row, if it takes one, two or three. The styles choose which gives the largest cards.
  const rows = [1, 2, 3].map((count) => [`--row-of-${count}`, Math.ceil(cards.length / count)]);
  return (
    <span class="fan" style={Object.fromEntries(rows)}>
      {faces.map((face) => (
        <Card key={face.card} {...face} wild={wild} />
      ))}
    </span>
  );
}
