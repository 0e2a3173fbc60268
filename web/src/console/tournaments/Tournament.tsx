import { useSignal } from "@preact/signals";
import { dotted } from "../../language/figures";
import { sayScore } from "../../tournaments/scores";
import { call, type ReplyOf, useReading } from "../api";
import { ActionButton } from "../parts/Action";
import {
  Badge,
  Card,
  Copy,
  Heading,
  Lines,
  Loaded,
  PlayerLink,
  Rows,
  Search,
} from "../parts/parts";
import { linkToGame } from "../session";
import { Badges, sayTerms } from "./Tournaments";
import { say } from "./words";

type Shown = ReplyOf<"GET /api/tournaments/{id}">;

const LIVE_MS = 5000;
const MOST_SHOWN = 100;

const isUnfinished = ({ state }: Shown) => state === "open" || state === "running";

export const Tournament = ({ id }: { id: string }) => (
  <Loaded of={useReading("GET /api/tournaments/{id}", { id }, LIVE_MS)}>
    {(of) => (
      <>
        <Heading title={<bdi>{of.name}</bdi>}>
          <Copy text={linkToGame(`tournament=${of.id}`)} label={say("copyLink")} />
          {isUnfinished(of) && <Actions of={of} />}
        </Heading>
        <p id="standing" class="badges">
          <Badges of={of} />
          <small>
            {dotted(
              sayTerms(of),
              of.tables_playing > 0 && say("tablesPlaying", { count: of.tables_playing }),
              say.ifKnown(`ending_${of.ending}`),
            )}
          </small>
          {of.organiser && <PlayerLink {...of.organiser} />}
          {of.next && <a href={`#/tournaments/${of.next}`}>{say("nextInSeries")}</a>}
          <a href={linkToGame(`tournament=${of.id}`)} target="_blank" rel="noreferrer">
            {say("publicPage")}
          </a>
        </p>
        <Entrants of={of} />
      </>
    )}
  </Loaded>
);

const Actions = ({ of: { id, state, repeats } }: { of: Shown }) => (
  <>
    {state === "open" && (
      <ActionButton
        id="start"
        needs="moderator"
        look="main"
        title={say("startNow")}
        meaning={say("startMeaning")}
        send={({ key, reason }) =>
          call("POST /api/tournaments/{id}/start", { id, key, body: { reason } })
        }
      />
    )}
    <ActionButton
      id="call-off"
      needs="moderator"
      isGrave
      title={say("callOff")}
      meaning={say(repeats && state === "open" ? "callOffSeries" : "callOffMeaning")}
      send={({ key, reason }) =>
        call("POST /api/tournaments/{id}/cancel", { id, key, body: { reason } })
      }
    />
  </>
);

function Entrants({ of }: { of: Shown }) {
  const sought = useSignal("");
  const plain = (text: string) => text.normalize("NFKC").toLowerCase().trim();
  const found = of.standings.filter(
    ({ id, name }) => plain(name).includes(plain(sought.value)) || id === sought.value.trim(),
  );
  const seek = (typed: string) => {
    sought.value = typed;
  };
  return (
    <Card id="entrants" title={say("entrantCount", { count: of.entrants })}>
      {of.entrants > MOST_SHOWN && <Search label={say("findEntrant")} initial="" onPause={seek} />}
      <Rows of={found.slice(0, MOST_SHOWN)} empty={say("noEntrants")}>
        {({ id: player, name, rank, score, attendance }) => (
          <>
            {of.round > 0 && <b>{rank}</b>}
            <Lines>
              <PlayerLink id={player} name={name} />
            </Lines>
            {attendance !== "present" && <Badge tone="warn">{say(attendance)}</Badge>}
            {of.round > 0 && <b>{sayScore(of.scoring, score)}</b>}
            {isUnfinished(of) && (
              <ActionButton
                needs="moderator"
                isGrave
                title={say("remove")}
                meaning={say("removeMeaning", { name })}
                send={({ key, reason }) =>
                  call("POST /api/tournaments/{id}/remove", {
                    id: of.id,
                    key,
                    body: { reason, player },
                  })
                }
              />
            )}
          </>
        )}
      </Rows>
      {found.length > MOST_SHOWN && (
        <p class="meaning">{say("firstShown", { count: MOST_SHOWN })}</p>
      )}
    </Card>
  );
}
