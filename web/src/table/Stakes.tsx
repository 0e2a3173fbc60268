// What the top bar says of the game.

import { Card, CardBacks } from "../cards/Card";
import { sorted } from "../cards/cards";
import { sayMultiplier } from "../game/sayings";
import { baseStake } from "../game/stakes";
import type { Table } from "../game/table";
import { number } from "../language/figures";
import { Slot } from "../shell/feature";
import { WildRank } from "../wild/WildRank";
import { say } from "./words";
import "./stakes.css";

export function Stakes({ table }: { table: Table }) {
  const stake = baseStake(table);
  return (
    <div id="stakes">
      <dl>
        <div>
          <dt>{say("stake")}</dt>
          <dd id="stake">{stake ? number(stake) : "–"}</dd>
        </div>
        <div>
          <dt>{say("multiplier")}</dt>
          <dd id="multiplier">{sayMultiplier(table)}</dd>
        </div>
      </dl>
      {table.party && <p id="game-kind">{say("friendsNoChips")}</p>}
      <Slot name="gameKind" table={table} />
    </div>
  );
}

export const Kitty = ({ table: { kitty, mode, wild } }: { table: Table }) => (
  <div id="turned-up">
    <div id="kitty" role="group" aria-label={say("kitty")} title={say("kitty")}>
      {kitty ? (
        sorted(kitty, wild).map((card) => <Card key={card} card={card} wild={wild} />)
      ) : (
        <CardBacks count={3} />
      )}
    </div>
    {mode === "wild" && <WildRank wild={wild} />}
  </div>
);
