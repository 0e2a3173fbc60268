import { dotted, number, percent, sayDate } from "../../language/figures";
import { sayProblem } from "../../language/problems";
import { call, useReading } from "../api";
import { PlayersDaily } from "../daily/Daily";
import { ActionButton } from "../parts/Action";
import {
  Badge,
  Card,
  Figure,
  Heading,
  Initial,
  Lines,
  Loaded,
  Rows,
  Signed,
  sayAgo,
} from "../parts/parts";
import { ReportRows } from "../reports/ReportRows";
import { roomName } from "../session";
import { PlayerActions, type Shown } from "./actions";
import { Games } from "./Games";
import { say } from "./words";

const LIVE_MS = 5000;

export const Player = ({ id }: { id: string }) => (
  <Loaded of={useReading("GET /api/players/{id}", { id }, LIVE_MS)}>
    {(player) => (
      <>
        <Heading
          title={
            <>
              <Initial {...player} />
              <bdi>{player.name}</bdi>
            </>
          }
        >
          <PlayerActions of={player} />
        </Heading>
        <Standing of={player} />
        <div class="figures">
          <Figure label={say("chips")}>{number(player.balance)}</Figure>
          <Figure
            label={say("forChips")}
            note={player.games ? say("won", { share: percent(player.wins / player.games) }) : ""}
          >
            {number(player.games)}
          </Figure>
          <Rating id={player.id} />
          <Figure
            label={say("signedUp")}
            note={player.invited_by ? say("invitedBy", { name: player.invited_by }) : ""}
          >
            {player.signed_up_at ? sayAgo(player.signed_up_at) : "–"}
          </Figure>
        </div>
        <div class="columns">
          <div class="stack">
            <Notes of={player} />
            <Card id="their-reports" title={say("reports")}>
              <ReportRows of={player.reports} />
            </Card>
            <Movements of={player.movements} />
            <PlayersDaily id={player.id} />
          </div>
          <Card id="games" title={say("games")}>
            <Games id={player.id} />
          </Card>
        </div>
      </>
    )}
  </Loaded>
);

const Standing = ({ of: player }: { of: Shown }) => (
  <p id="standing" class="badges">
    {player.banned && (
      <Badge tone="bad">
        {player.banned_until
          ? say("bannedUntil", { time: sayDate(Date.parse(player.banned_until)) })
          : say("bannedForGood")}
      </Badge>
    )}
    {player.gateway ? (
      <Badge tone="good">{say("online")}</Badge>
    ) : (
      player.seen_at && <Badge>{say("seen", { ago: sayAgo(player.seen_at) })}</Badge>
    )}
    {player.state === "queued" && <Badge>{say("waitsIn", { room: roomName(player.room) })}</Badge>}
    {player.name_locked && <Badge tone="warn">{say("nameLocked")}</Badge>}
    {player.table && <a href={`#/tables/${player.table}`}>{say("atTable")}</a>}
    <small>{dotted(player.username ?? say("guest"), player.id)}</small>
  </p>
);

function Rating({ id }: { id: string }) {
  const { value, code } = useReading("GET /api/players/{id}/rating", { id });
  const rank = value?.rank ? say("rank", { rank: value.rank }) : say("unranked");
  return (
    <Figure label={say("rating")} note={value ? rank : sayProblem(code)}>
      {value?.rating ?? "–"}
    </Figure>
  );
}

const Notes = ({ of: { id, notes } }: { of: Shown }) => (
  <Card
    id="notes"
    title={say("notes")}
    tools={
      <ActionButton
        id="add-note"
        needs="moderator"
        title={say("addNote")}
        reason={say("noteMeaning")}
        send={({ key, reason }) =>
          call("POST /api/players/{id}/notes", { id, key, body: { reason } })
        }
      />
    }
  >
    <Rows of={notes} empty={say("noNotes")}>
      {(note) => <Lines under={dotted(note.by, sayAgo(note.at))}>{note.text}</Lines>}
    </Rows>
  </Card>
);

const Movements = ({ of }: { of: Shown["movements"] }) => (
  <Card id="movements" title={say("movements")}>
    <Rows of={of} empty="–">
      {({ at, amount, balance, why }) => {
        const [, kind = "", rest = ""] = /^([\w-]+):? ?(.*)$/s.exec(why) ?? [];
        const words = say.ifKnown(`why_${kind}`) || why;
        return (
          <>
            <Lines under={dotted(sayAgo(at), say("balanceThen", { chips: balance }))}>
              {kind === "game" || kind === "refund" ? (
                <a href={`#/tables/${rest}`}>{words}</a>
              ) : (
                dotted(words, rest)
              )}
            </Lines>
            <Signed of={amount} />
          </>
        );
      }}
    </Rows>
  </Card>
);
