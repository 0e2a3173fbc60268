import { dotted, sayDate } from "../../language/figures";
import type { Listed } from "../../server/generated/console";
import { asTournamentProblem } from "../../tournaments/screens/refusals";
import { call, useReading } from "../api";
import { DailyList } from "../daily/Daily";
import { ActionButton, type FieldSpec, type Typed, wholeNumber } from "../parts/Action";
import { Badge, Card, Heading, Lines, Loaded, Rows } from "../parts/parts";
import { linkToGame, roomName, session } from "../session";
import { say } from "./words";

type TournamentLine = Omit<Listed, "entered">;

const LIVE_MS = 5000;
const TONES = { open: "warn", running: "good", finished: "plain", cancelled: "bad" } as const;

export const Tournaments = () => (
  <>
    <Heading title={say("tournaments")}>
      <Make />
    </Heading>
    <Card id="listed">
      <Loaded of={useReading("GET /api/tournaments", {}, LIVE_MS)}>
        {({ tournaments, database_away }) => (
          <>
            {database_away && <p class="notice warn">{say("endedMissing")}</p>}
            <Rows of={tournaments} empty={say("noTournaments")}>
              {(one) => (
                <>
                  <Lines under={dotted(sayTerms(one), one.organiser?.name)}>
                    <a href={`#/tournaments/${one.id}`}>
                      <bdi>{one.name}</bdi>
                    </a>
                  </Lines>
                  <small>{say("entrantCount", { count: one.entrants })}</small>
                  <Badges of={one} />
                </>
              )}
            </Rows>
          </>
        )}
      </Loaded>
    </Card>
    <DailyList />
  </>
);

export function sayTerms(of: TournamentLine): string {
  const { rounds, deals } = of;
  const start = of.started_at ?? of.starts_at;
  return dotted(
    start ? sayDate(start) : say("noTime"),
    roomName(of.room),
    say(`scoring_${of.scoring}`),
    say("roundsOfDeals", { rounds, deals }),
  );
}

export const Badges = ({ of }: { of: TournamentLine }) => (
  <span class="badges">
    {of.repeats && <Badge>{say(`repeats_${of.repeats}`)}</Badge>}
    <Badge tone={TONES[of.state]}>
      {say(of.state, { round: of.round || 1, rounds: of.rounds })}
    </Badge>
  </span>
);

const Make = () => (
  <ActionButton
    id="make"
    needs="moderator"
    look="main"
    title={say("make")}
    meaning={say("makeMeaning", { zone: session.value?.time_zone ?? "" })}
    fields={fields()}
    send={async ({ key, reason, typed }) => {
      const body = termsFrom(typed);
      // JSON would turn these into null, which means the usual value.
      if (Object.values(body).some(Number.isNaN)) return { code: "malformed" };
      const reply = await call("POST /api/tournaments", { key, body: { ...body, reason } });
      return reply.code ? { code: asTournamentProblem(reply.code) } : reply;
    }}
    shows={(made) => [[say("link"), linkToGame(`tournament=${made.id}`)]]}
  />
);

function fields(): FieldSpec[] {
  const half = (name: string, label: string, value: string): FieldSpec => ({
    name,
    label,
    value,
    isHalf: true,
  });
  const rooms = session.value?.rooms ?? [];
  const repeats = ["never", "daily", "weekly"] as const;
  const scorings = ["chips", "duplicate"] as const;
  return [
    { name: "name", label: say("name") },
    { ...half("room", say("room"), ""), choices: rooms.map(({ id }) => [id, roomName(id)]) },
    {
      ...half("scoring", say("scoring"), "chips"),
      choices: scorings.map((one) => [one, say(`scoring_${one}`)]),
    },
    half("rounds", say("rounds"), "4"),
    half("deals", say("deals"), "3"),
    half("size", say("size"), "3000"),
    half("break", say("break"), "30"),
    { name: "start", label: say("startTime"), isTime: true, isOptional: true },
    {
      name: "repeats",
      label: say("repeats"),
      choices: repeats.map((one) => [one, say(`repeats_${one}`)]),
    },
  ];
}

const termsFrom = (typed: Typed) => ({
  name: typed("name"),
  room: typed("room"),
  scoring: typed("scoring") as TournamentLine["scoring"],
  rounds: wholeNumber(typed("rounds")),
  deals: wholeNumber(typed("deals")),
  size: wholeNumber(typed("size")),
  break_seconds: wholeNumber(typed("break")),
  starts_at: typed("start") ? new Date(typed("start")).getTime() : null,
  repeats: typed("repeats") === "never" ? null : (typed("repeats") as TournamentLine["repeats"]),
});
