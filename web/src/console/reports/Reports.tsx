import { signal, useSignal } from "@preact/signals";
import type { Suspect } from "../../server/generated/console";
import { call, useReading } from "../api";
import { ActionButton } from "../parts/Action";
import { Card, Heading, Lines, Loaded, NumberChoice, PlayerLink, Rows } from "../parts/parts";
import { ban, banField } from "../players/actions";
import { Games } from "../players/Games";
import { ReportRows } from "./ReportRows";
import { say } from "./words";

const LIVE_MS = 15_000;

const days = signal(7);
const leastGames = signal(5);

export const Reports = () => (
  <>
    <Heading title={say("reports")} />
    <Card id="open-reports" title={say("fromPlayers")}>
      <Loaded of={useReading("GET /api/reports", {}, LIVE_MS)}>
        {({ open, reports }) => (
          <>
            {open > reports.length && <p class="meaning">{say("oldestOf", { count: open })}</p>}
            <ReportRows of={reports} />
          </>
        )}
      </Loaded>
    </Card>
    <Card id="suspects" title={say("suspects")}>
      <p class="meaning">{say("suspectsMeaning")}</p>
      <div class="filters">
        <NumberChoice
          id="period"
          label={say("period")}
          chosen={days}
          among={[7, 30, 90]}
          words={(count) => say("lastDays", { count })}
        />
        <NumberChoice
          id="least-games"
          label={say("games")}
          chosen={leastGames}
          among={[3, 5, 10, 20]}
          words={(count) => say("leastGames", { count })}
        />
      </div>
      <Loaded
        of={useReading("GET /api/suspects", {
          query: { days: String(days.value), min_games: String(leastGames.value) },
        })}
      >
        {({ suspects }) => (
          <Rows of={suspects} empty={say("noSuspects")}>
            {(suspect) => <SuspectRow key={suspect.player} of={suspect} />}
          </Rows>
        )}
      </Loaded>
    </Card>
  </>
);

function SuspectRow({
  of: { player: id, name, kind, giver, giver_name, games, chips },
}: {
  of: Suspect;
}) {
  const showsGames = useSignal(false);
  const toggle = () => {
    showsGames.value = !showsGames.value;
  };
  return (
    <>
      <Lines under={say(kind, { games, chips })}>
        <PlayerLink id={id} name={name} />
        {giver && (
          <>
            {" "}
            ← <PlayerLink id={giver} name={giver_name} />
          </>
        )}
      </Lines>
      <div class="buttons">
        <button type="button" aria-expanded={showsGames.value} onClick={toggle}>
          {say("games")}
        </button>
        <ActionButton
          needs="moderator"
          title={say("dismiss")}
          meaning={say("dismissMeaning")}
          send={({ key, reason }) =>
            call("POST /api/suspects/{id}/dismiss", { id, key, body: { reason } })
          }
        />
        <ActionButton
          needs="moderator"
          isGrave
          title={say("ban")}
          meaning={say("banMeaning", { name })}
          fields={[banField()]}
          send={(given) => ban(id, given)}
        />
      </div>
      {showsGames.value && (
        <div class="unfolded">
          <Games id={id} />
        </div>
      )}
    </>
  );
}
