import { signal } from "@preact/signals";
import { dotted, number, percent } from "../../language/figures";
import { type ReplyOf, useReading } from "../api";
import {
  Badge,
  Card,
  Figure,
  Heading,
  Initial,
  Lines,
  Loaded,
  NumberChoice,
  PlayerLink,
  Rows,
  sayAgo,
} from "../parts/parts";
import { roomName, session } from "../session";
import { Chart } from "./Chart";
import { say } from "./words";

type Shown = ReplyOf<"GET /api/overview">;
type Health = Shown["health"];

const LIVE_MS = 2000;
const DAYS_MS = 60_000;
const MILD = ["dead_letters", "draining", "no_backup", "nothing_is_saved"];
const TONES = { up: "good", away: "bad", unused: "plain", unknown: "warn" } as const;

export const Overview = () => (
  <>
    <Heading title={say("overview")} />
    <Loaded of={useReading("GET /api/overview", {}, LIVE_MS)}>
      {(shown) => (
        <>
          <Problems of={shown.health.problems} />
          <Figures of={shown} />
          <Days />
          <div class="columns three">
            <Rooms of={shown.rooms} />
            <Online of={shown} />
            <Machinery of={shown.health} />
          </div>
        </>
      )}
    </Loaded>
  </>
);

const Problems = ({ of }: { of: Health["problems"] }) => (
  <div id="problems" role="status">
    {!of.length && <p class="notice good">{say("allWell")}</p>}
    {of.map(({ code, service }) => (
      <p key={code + service} class={`notice ${MILD.includes(code) ? "warn" : "bad"}`}>
        {say(code, { service: service ?? "" })}
      </p>
    ))}
  </div>
);

function Figures({ of }: { of: Shown }) {
  const { move_latency: moves, unarchived, last_backup_at: backup } = of.health;
  return (
    <div class="figures">
      <Figure label={say("online")}>{number(of.online)}</Figure>
      <Figure label={say("liveTables")}>{number(of.tables)}</Figure>
      <Figure label={say("waiting")}>
        {number(of.rooms.reduce((sum, room) => sum + room.waiting, 0))}
      </Figure>
      <Figure
        label={say("move")}
        note={moves ? say("slowest", { ms: moves.p99_ms }) : say("noMoves")}
      >
        {moves ? `≤ ${number(moves.median_ms)} ms` : "–"}
      </Figure>
      <Figure label={say("unarchived")}>{unarchived === null ? "–" : number(unarchived)}</Figure>
      <Figure label={say("lastBackup")}>{backup ? sayAgo(backup) : say("never")}</Figure>
    </div>
  );
}

const daysShown = signal(30);

const Period = () => (
  <>
    <small>{session.value?.time_zone}</small>
    <NumberChoice
      id="period"
      label={say("period")}
      chosen={daysShown}
      among={[7, 30, 90]}
      words={(count) => say("lastDays", { count })}
    />
  </>
);

const Days = () => (
  <Card id="days" title={say("byDay")} tools={<Period />}>
    <Loaded of={useReading("GET /api/days", { query: { days: String(daysShown.value) } }, DAYS_MS)}>
      {({ days }) => {
        const oldestFirst = [...days].reverse();
        return (
          <div class="columns">
            <Chart
              whole={say("played")}
              part={say("signUps")}
              bars={oldestFirst.map(({ day, players, sign_ups }) => ({
                day,
                whole: players,
                part: sign_ups,
              }))}
            />
            <Chart
              whole={say("games")}
              part={say("forChips")}
              bars={oldestFirst.map(({ day, games, games_for_chips }) => ({
                day,
                whole: games,
                part: games_for_chips,
              }))}
            />
            <Chart
              whole={say("chipsWon")}
              part={say("wonByHouse")}
              bars={oldestFirst.map(({ day, chips_won, house_chips }) => ({
                day,
                whole: chips_won,
                part: house_chips,
              }))}
            />
          </div>
        );
      }}
    </Loaded>
  </Card>
);

const Rooms = ({ of }: { of: Shown["rooms"] }) => (
  <Card id="rooms" title={say("rooms")}>
    <Rows of={of} empty="">
      {({ room, waiting, playing }) => (
        <>
          <Lines>{roomName(room)}</Lines>
          {waiting > 0 && <Badge tone="warn">{say("countWaiting", { count: waiting })}</Badge>}
          <Badge tone={playing ? "good" : "plain"}>{say("countPlaying", { count: playing })}</Badge>
        </>
      )}
    </Rows>
  </Card>
);

const Online = ({ of: { online, players } }: { of: Shown }) => (
  <Card id="on-line" title={say("whoIsOn")}>
    {!online && <p class="empty">{say("nobodyOn")}</p>}
    <div class="people">
      {players.map((player) => (
        <span key={player.id}>
          <Initial {...player} />
          <PlayerLink {...player} />
        </span>
      ))}
      {online > players.length && (
        <small>{say("andMore", { count: online - players.length })}</small>
      )}
    </div>
  </Card>
);

function Machinery({ of }: { of: Health }) {
  const memory = dotted(
    `${number(Math.round(of.redis_bytes / 1e6))} MB`,
    percent(of.redis_fullness),
  );
  const servers = [
    ["Redis", "up", memory],
    ["RabbitMQ", of.broker, ""],
    [say("database"), of.database, ""],
  ] as const;
  return (
    <Card id="machinery" title={say("machinery")}>
      <ul class="rows tight">
        {servers.map(([name, state, note]) => (
          <li key={name}>
            <Lines>{name}</Lines>
            <small>{note}</small>
            <Badge tone={TONES[state]}>{say(state)}</Badge>
          </li>
        ))}
        {of.services.map(({ name, processes }) => {
          const ready = processes.filter((one) => one.ready).length;
          return (
            <li key={name} title={processes.map((one) => one.process).join("\n")}>
              <Lines>{name}</Lines>
              <small>{dotted(...new Set(processes.map((one) => one.release)))}</small>
              <Badge tone={!ready ? "bad" : ready < processes.length ? "warn" : "good"}>
                {say("countReady", { ready, count: processes.length })}
              </Badge>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
