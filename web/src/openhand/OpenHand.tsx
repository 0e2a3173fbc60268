import { Fan } from "../cards/Card";
import { placeOf, type Table } from "../game/table";
import { useBoxSize } from "../ui/hooks";
import { say } from "./words";
import "./openhand.css";

/** The landlord's cards, for the peasants and the watchers. The nearest seat's lie in its hand. */
export function OpenHand({ table }: { table: Table }) {
  const { landlord, outcome } = table;
  const place = landlord === null || outcome ? "mine" : placeOf(table, landlord);
  return table.shown && place !== "mine" && <ShownCards table={table} place={place} />;
}

export function ShownCards({ table, place }: { table: Table; place: string }) {
  const box = useBoxSize<HTMLDivElement>();
  return (
    <div ref={box} id="open-hand" class={place} role="group" aria-label={say("landlordsHand")}>
      <small aria-hidden="true">{say("landlordsHand")}</small>
      <Fan cards={table.shown ?? []} wild={table.wild} isHand />
    </div>
  );
}
