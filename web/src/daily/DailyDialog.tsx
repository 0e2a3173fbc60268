import { dotted, signed } from "../language/figures";
import { sayProblem } from "../language/problems";
import { isStarting, sitWithBots } from "../practice/practice";
import { openParReplay, openReplay } from "../replay/replay";
import { player } from "../session/player";
import { Dialog } from "../shell/Dialog";
import { problem } from "../shell/messages";
import { isSeated, ownTable } from "../table/ownTable";
import { Avatar } from "../ui/Avatar";
import { Button, Tool } from "../ui/buttons";
import { classes } from "../ui/classes";
import bot from "../ui/icons/bot.svg";
import history from "../ui/icons/history.svg";
import { Note } from "../ui/Note";
import {
  type Day,
  DEALS,
  type Deal,
  failure,
  type List,
  list,
  nextDayAt,
  refreshDaily,
  showTab,
  TABS,
  tab,
  today,
} from "./daily";
import { sayPar, sayPoints, sayStreak, sayVerdict } from "./sayings";
import { say } from "./words";

export async function beginDeal() {
  await sitWithBots({ type: "daily" });
  // Another device has played the last one.
  if (problem.value === "no_deals_left") refreshDaily();
}

export function DailyDialog() {
  const day = today.value;
  return (
    <Dialog id="daily" title={say("daily")}>
      <div id="daily-tabs" class="tabs">
        {TABS.map((one) => (
          <button
            key={one}
            id={`daily-tab-${one}`}
            type="button"
            aria-pressed={one === tab.value}
            onClick={() => showTab(one)}
          >
            {say(`tab_${one}`)}
          </button>
        ))}
      </div>
      <div key={tab.value} id="daily-body" tabIndex={0}>
        {day && (tab.value === "deals" ? <Deals day={day} /> : <Standings />)}
      </div>
      <div id="daily-foot">
        <Note id="daily-note" problem={sayProblem(problem.value ?? failure.value)}>
          {day ? saySummary(day) : say("loading")}
        </Note>
        {day && <Next day={day} />}
      </div>
    </Dialog>
  );
}

const saySummary = (day: Day) =>
  dotted(
    day.deals.length > 0 && sayPoints(day.points),
    sayStreak(day),
    day.best_streak > day.streak && say("bestStreak", { days: day.best_streak }),
  );

function Next({ day }: { day: Day }) {
  if (day.deals_left <= 0) {
    const left = Math.max(1, Math.ceil((nextDayAt.value - Date.now()) / 60_000));
    const time = { hours: Math.floor(left / 60), minutes: left % 60 };
    return <p id="daily-next-day">{say("nextDay", time)}</p>;
  }
  return (
    <Button
      id="daily-play"
      look="gold"
      class="needs-link"
      disabled={isStarting.value || isSeated.value}
      onClick={beginDeal}
    >
      {say("playDeal", { number: DEALS - day.deals_left + 1 })}
    </Button>
  );
}

const Deals = ({ day }: { day: Day }) => (
  <>
    {!day.deals.length && <p id="daily-terms">{say("terms")}</p>}
    <ol id="daily-deals" class="rows">
      {day.deals.map((deal, index) => (
        <DealRow key={deal.table} deal={deal} number={index + 1} />
      ))}
      {Array.from({ length: day.deals_left }, (_, later) => day.deals.length + later + 1).map(
        (number) => (
          <li key={number} class="row to-come">
            <b class="place">{number}</b>
            <span>{say("toCome")}</span>
          </li>
        ),
      )}
    </ol>
    {day.deals.length > 0 && <p id="daily-terms">{say("terms")}</p>}
  </>
);

function DealRow({ deal, number }: { deal: Deal; number: number }) {
  const { table, score, points, given_up: isGivenUp } = deal;
  const isUnderWay = isSeated.value && ownTable.value?.table === table;
  return (
    <li class="row" data-points={points}>
      <b class="place">{number}</b>
      <span>
        {isUnderWay ? say("underWay") : sayVerdict(deal)}
        <small>
          {dotted(
            score !== null && !isGivenUp && say("ownScore", { score: signed(score) }),
            sayPar(deal),
          )}
        </small>
      </span>
      {points !== null && (
        <>
          <b class={classes("score", points > 0 && "up")}>{points}</b>
          <Tool icon={history} label={say("replay")} onClick={() => openReplay(table)} />
          <Tool
            class="par-replay"
            icon={bot}
            label={say("botsPlay")}
            onClick={() => openParReplay(table)}
          />
        </>
      )}
    </li>
  );
}

function Standings() {
  const { value, code } = list.reply.value ?? {};
  const { players = [], own } = value ?? {};
  // Somebody far down the list is shown at its head.
  const rows = own && !players.some(({ id }) => id === own.id) ? [own, ...players] : players;
  return (
    <>
      <ol id="daily-list" class="rows">
        {rows.map((standing) => (
          <StandingRow key={standing.id} standing={standing} />
        ))}
      </ol>
      <Note id="daily-list-note" problem={sayProblem(code)}>
        {value ? !rows.length && say("nobodyListed") : say("loading")}
      </Note>
      {code && (
        <Button id="daily-retry" look="plain" onClick={() => showTab(tab.value)}>
          {say("tryAgain")}
        </Button>
      )}
    </>
  );
}

function StandingRow({ standing }: { standing: List["players"][number] }) {
  const { id, rank, name, points, margin, deals } = standing;
  const isMe = id === player.value?.id;
  return (
    <li class={classes("row", isMe && "mine")}>
      <b class="place" data-place={rank}>
        {rank}
      </b>
      <Avatar of={standing} />
      <span>
        <bdi>{name}</bdi>
        <small>
          {dotted(
            isMe && say("you"),
            say("margin", { margin: signed(margin) }),
            deals < DEALS && `${deals}/${DEALS}`,
          )}
        </small>
      </span>
      <b class="score up">{points}</b>
    </li>
  );
}
