// What the top bar says of the game.

import { Card, CardBacks } from "../cards/Card";
import { sorted } from "../cards/cards";
import { sayMultiplier } from "../game/sayings";
import { baseStake } from "../game/stakes";
import type { Table } from "../game/table";
import { number } from "../language/figures";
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
      {table.practice && (
        <p id="game-kind">{say(table.party ? "friendsNoChips" : "practiceLabel")}</p>
      )}
    </div>
  );
}

export const Kitty = ({ cards }: { cards: string[] | null }) => (
  <div id="kitty" role="group" aria-label={say("kitty")} title={say("kitty")}>
    {cards ? sorted(cards).map((card) => <Card key={card} card={card} />) : <CardBacks count={3} />}
  </div>
);
