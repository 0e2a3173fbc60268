import { type Signal, useSignal } from "@preact/signals";
import { dotted, signed } from "../../language/figures";
import { language } from "../../language/language";
import { useReading } from "../api";
import { Badge, Card, Lines, Loaded, NumberChoice, PlayerLink, Rows } from "../parts/parts";
import { say } from "./words";

const DAYS_AGO = [0, 1, 2, 3, 4, 5, 6, 7];
const LISTED = 500;

const DayChoice = ({ daysAgo }: { daysAgo: Signal<number> }) => (
  <NumberChoice
    id="daily-day"
    label={say("whichDay")}
    chosen={daysAgo}
    among={DAYS_AGO}
    words={(days) =>
      new Intl.RelativeTimeFormat(language.value, { numeric: "auto" }).format(-days, "day")
    }
  />
);

export function DailyList() {
  const daysAgo = useSignal(0);
  const query = { days_ago: String(daysAgo.value), count: String(LISTED) };
  return (
    <Card id="daily" title={say("daily")} tools={<DayChoice daysAgo={daysAgo} />}>
      <Loaded of={useReading("GET /api/daily", { query })}>
        {({ players }) => (
          <Rows of={players} empty={say("nobodyPlayed")}>
            {(one) => (
              <>
                <b>{one.rank}</b>
                <Lines
                  under={dotted(
                    say("dealsBegun", { count: one.deals }),
                    say("againstPar", { margin: signed(one.margin) }),
                  )}
                >
                  <PlayerLink {...one} />
                </Lines>
                <b class="amount">{say("points", { points: one.points })}</b>
              </>
            )}
          </Rows>
        )}
      </Loaded>
    </Card>
  );
}

export function PlayersDaily({ id }: { id: string }) {
  const daysAgo = useSignal(0);
  const query = { days_ago: String(daysAgo.value) };
  return (
    <Card id="their-daily" title={say("daily")} tools={<DayChoice daysAgo={daysAgo} />}>
      <Loaded of={useReading("GET /api/players/{id}/daily", { id, query })}>
        {({ deals, streak, best_streak }) => (
          <>
            <small>{say("streaks", { streak, best: best_streak })}</small>
            <Rows of={deals} empty={say("noDeals")}>
              {({ table, score, par, points, given_up }) => (
                <>
                  <Lines under={points !== null && say("points", { points })}>
                    <a href={`#/tables/${table}`}>
                      {score === null || par === null
                        ? say("unscored")
                        : say("scoreAndPar", { score: signed(score), par: signed(par) })}
                    </a>
                  </Lines>
                  {given_up && <Badge>{say("givenUp")}</Badge>}
                </>
              )}
            </Rows>
          </>
        )}
      </Loaded>
    </Card>
  );
}
