import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CardButton } from "../cards/Card";
import { rankMeant, sorted } from "../cards/cards";
import { isCardMove, isOnAutoplay, type Table } from "../game/table";
import { classes } from "../ui/classes";
import { useEvent } from "../ui/hooks";
import { isForTable } from "./keys";
import { toggle } from "./moves";
import { hinted, selected } from "./turn";
import { useDrag } from "./useDrag";
import { say } from "./words";
import "./hand.css";

// Where the screen is narrow, a longer hand takes two rows.
const ONE_ROW = 10;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Hand({ table }: { table: Table }) {
  const cards = sorted(table.hand, table.wild);
  const { swept, handlers } = useDrag(cards);
  const { hand, focused } = useRovingFocus();
  const tabStop = cards.includes(focused.value) ? focused.value : cards[0];
  const justTaken = table.history.some(isCardMove) ? [] : (table.kitty ?? []);
  const narrowColumns = cards.length > ONE_ROW ? Math.ceil(cards.length / 2) : cards.length;
  return (
    <div
      ref={hand}
      id="hand"
      class={classes(isOnAutoplay(table) && "automatic")}
      role="group"
      aria-label={say("yourHand")}
      // How many cards of a row lie under another.
      style={{
        "--covered-wide": Math.max(1, cards.length - 1),
        "--covered-narrow": Math.max(1, narrowColumns - 1),
      }}
      {...handlers}
    >
      {cards.map((card, index) => (
        <CardButton
          key={card}
          card={card}
          wild={table.wild}
          rank={hinted.value ? rankMeant(hinted.value, card) : undefined}
          class={classes(
            "card",
            swept.includes(card) && "swept",
            justTaken.includes(card) && "from-kitty",
          )}
          style={{ "--index": index }}
          aria-pressed={selected.value.includes(card)}
          tabIndex={card === tabStop ? 0 : -1}
          disabled={table.outcome !== null}
          onFocus={() => {
            focused.value = card;
          }}
          // A click with no pointer behind it comes from the Space key or a screen reader.
          onClick={({ detail }) => detail === 0 && toggle([card])}
        />
      ))}
    </div>
  );
}

/** The hand is one stop for Tab, and the arrow keys move within it. */
function useRovingFocus() {
  const hand = useRef<HTMLDivElement>(null);
  const focused = useSignal("");
  const buttons = () => [...(hand.current?.querySelectorAll("button") ?? [])];
  const hasFocus = () => hand.current?.contains(document.activeElement);

  // A card that is played must not take the focus away with it.
  const hadFocus = hasFocus();
  useLayoutEffect(() => {
    if (hadFocus && !hasFocus()) buttons()[0]?.focus();
  });

  useEvent("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step || !isForTable(event)) return;
    event.preventDefault();
    const all = buttons();
    const at = all.indexOf(document.activeElement as HTMLButtonElement);
    all[((at < 0 ? Math.min(step, 0) : at + step) + all.length) % all.length]?.focus();
  });
  return { hand, focused };
}
