// The daily challenge: six practice games a day, each scored against the bot's play of its deal.

import { isDaily, type Table } from "../game/table";
import { dotted } from "../language/figures";
import { isStarting } from "../practice/practice";
import { openParReplay } from "../replay/replay";
import type { Feature } from "../shell/feature";
import { Button, Tool } from "../ui/buttons";
import bot from "../ui/icons/bot.svg";
import { beginDeal, DailyDialog } from "./DailyDialog";
import { dailyPanel, dealAt, followDaily, forgetDaily, openDaily, today } from "./daily";
import { sayPar, sayPoints, sayStreak, sayVerdict } from "./sayings";
import { say } from "./words";
import "./daily.css";

type AtTable = { table: Table };

const isOwnDaily = (table: Table) => isDaily(table) && table.seat !== null;

function LobbyButton() {
  const day = today.value;
  const progress =
    day?.deals_left === 0
      ? sayPoints(day.points)
      : day?.deals.length && say("progress", { count: day.deals.length });
  return (
    <button id="daily-open" type="button" onClick={openDaily}>
      <strong>{say("daily")}</strong>
      <small>{progress || (day && sayStreak(day)) || say("tagline")}</small>
    </button>
  );
}

function Kind({ table }: AtTable) {
  if (!isDaily(table)) return null;
  const number = dealAt(table.table)?.number;
  return <p id="game-kind">{number ? say("dealOf", { number }) : say("daily")}</p>;
}

function Par({ table }: AtTable) {
  if (!isOwnDaily(table)) return null;
  const deal = dealAt(table.table);
  const points = deal?.points ?? null;
  return (
    <>
      <p id="daily-par" role="status" data-points={points}>
        {deal === null && say("givenBack")}
        {deal === undefined && say("awaitingPar")}
        {deal && dotted(sayPar(deal), sayVerdict(deal), points !== null && sayPoints(points))}
      </p>
      {points !== null && (
        <Tool
          id="daily-par-replay"
          icon={bot}
          label={say("botsPlay")}
          onClick={() => openParReplay(table.table)}
        >
          <span>{say("botsPlay")}</span>
        </Tool>
      )}
    </>
  );
}

function Onward({ table }: AtTable) {
  if (!isOwnDaily(table)) return null;
  return today.value?.deals_left === 0 ? (
    <Button id="daily-see-list" look="gold" onClick={openDaily}>
      {say("seeList")}
    </Button>
  ) : (
    <Button
      id="daily-next"
      look="gold"
      class="needs-link"
      disabled={isStarting.value}
      onClick={beginDeal}
    >
      {say("nextDeal")}
    </Button>
  );
}

export const daily: Feature = {
  views: [{ ...dailyPanel, Dialog: DailyDialog, reopen: openDaily }],
  slots: { lobbyEvents: LobbyButton, gameKind: Kind, resultMarks: Par, resultChoices: Onward },
  start: followDaily,
  forgetAccount: forgetDaily,
};
