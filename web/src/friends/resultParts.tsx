// What a friends' table adds to the result of one of its games.

import type { Table } from "../game/table";
import { signed } from "../language/figures";
import { Button } from "../ui/buttons";
import { party, rematch, sheetPanel } from "./party";
import { say } from "./words";

type AtSeat = { table: Table; seat: number };

/** Who played this game, once the server has sent the friends' table as it stands afterwards. */
function scorersOf(table: Table) {
  const last = party.value?.sheet.slice(-1)[0];
  if (table.seat === null || last?.table !== table.table) return [];
  return party.value?.people.filter((_, index) => typeof last.scores[index] === "number") ?? [];
}

/** Somebody who has left since the game no longer has its seat, and another may have taken it. */
function scorerAt({ table, seat }: AtSeat) {
  const scorers = scorersOf(table);
  const stayed = scorers.find((one) => one.seat === seat);
  return stayed ?? scorers.find(({ name }) => name === table.seats[seat]?.name);
}

export function ResultChoices({ table }: { table: Table }) {
  if (table.seat === null || !table.party || !party.value) return null;
  return (
    <>
      {scorersOf(table).length > 0 && (
        <Button id="result-scores" look="plain" onClick={sheetPanel.open}>
          {say("scores")}
        </Button>
      )}
      <Button id="rematch" look="gold" class="needs-link" onClick={rematch}>
        {say("rematch")}
      </Button>
    </>
  );
}

export function RematchWish(props: AtSeat) {
  const scorer = scorerAt(props);
  if (!scorer || scorer.bot) return null;
  if (scorer.seat === null) return <small class="standing">{say("hasLeft")}</small>;
  const friend = party.value?.seats[scorer.seat];
  if (!friend?.ready || !friend.online) return null;
  return <small class="standing rematch">{say("wantsRematch")}</small>;
}

export function Total(props: AtSeat) {
  const scorer = scorerAt(props);
  return scorer ? <small class="total">{`${say("total")} ${signed(scorer.total)}`}</small> : null;
}
