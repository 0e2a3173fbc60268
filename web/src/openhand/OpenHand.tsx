import { Fan } from "../cards/Card";
import { type Place, placeOf, type Table } from "../game/table";
import { useBoxSize } from "../ui/hooks";
import { say } from "./words";
import "./openhand.css";

/** Where an open hand lies across the table. The nearest seat's lies in its own place. */
export function placeOfOpenHand(table: Table) {
  const { shown, landlord, outcome } = table;
  const place = shown && landlord !== null && !outcome && placeOf(table, landlord);
  return place !== "mine" && place;
}

/** The landlord's cards, for the peasants and the watchers. */
export function OpenHand({ table, place }: { table: Table; place: Place }) {
  const box = useBoxSize<HTMLDivElement>();
  return (
    <div ref={box} id="open-hand" class={place} role="group" aria-label={say("landlordsHand")}>
      <small aria-hidden="true">{say("landlordsHand")}</small>
      <Fan cards={table.shown ?? []} wild={table.wild} isHand />
    </div>
  );
}
