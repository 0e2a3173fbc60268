import { sayMode } from "../game/sayings";
import { dotted } from "../language/figures";
import { sayProblem } from "../language/problems";
import { LobbyScreen } from "../lobby/LobbyScreen";
import { addressOf } from "../server/http";
import type { Party } from "../server/types";
import { linksAreLocal, linkTo } from "../shell/links";
import { problem } from "../shell/messages";
import { goBack, isOnTop } from "../shell/views";
import { Button, Tool } from "../ui/buttons";
import { CopyButton } from "../ui/CopyButton";
import renew from "../ui/icons/renew.svg";
import { Note } from "../ui/Note";
import { PartySeats } from "./PartySeats";
import { askToChangeInvitation, party, setBots, setReady, sheetPanel } from "./party";
import { say } from "./words";
import "./friends.css";

export const PartyScreen = () => (
  <LobbyScreen name="party">{party.value && <BetweenGames party={party.value} />}</LobbyScreen>
);

function BetweenGames({ party }: { party: Party }) {
  const { seats, host, bots, played } = party;
  const isReady = Boolean(seats[party.seat]?.ready);
  // Bots take empty seats and those of friends who are off line, but never the host's.
  const isFriendAway = seats.some((friend, seat) => friend?.online === false && seat !== host);
  const lacksBots = !bots || isFriendAway;
  return (
    <main id="party" class="panel" aria-labelledby="party-title">
      <h2 id="party-title">{dotted(say("friendsTable"), sayMode(party))}</h2>
      <div id="party-body">
        <Invitation party={party} />
        <PartySeats id="party-seats" party={party} />
      </div>
      <Note id="party-note" problem={isOnTop("party") ? sayProblem(problem.value) : ""}>
        {say(standingOf(party), { count: played })}
      </Note>
      <div class="choices">
        <Button id="party-leave" look="green" onClick={goBack}>
          {say("leave")}
        </Button>
        {played > 0 && (
          <Button id="party-scores" look="plain" onClick={sheetPanel.open}>
            {say("scores")}
          </Button>
        )}
        {(seats.includes(null) || isFriendAway) && (
          <Button
            id="party-bots"
            look="blue"
            class="needs-link"
            data-once
            onClick={() => setBots(lacksBots)}
          >
            {say(lacksBots ? "addBots" : "removeBots")}
          </Button>
        )}
        <Button
          id="party-ready"
          look="gold"
          class="needs-link"
          data-once
          onClick={() => setReady(!isReady)}
        >
          {say(isReady ? "notReady" : "ready")}
        </Button>
      </div>
    </main>
  );
}

function standingOf({ playing, seats, bots, played, host, seat }: Party) {
  if (playing) return "partyPlaying";
  if (seats.includes(null) && !bots) return linksAreLocal() ? "partyLocal" : "partyInvite";
  const awaited = [0, 1, 2].filter((at) => seats[at]?.ready === false);
  if (seat !== host && String(awaited) === String(host) && seats[host]?.online)
    return "partyHostIdle";
  return played ? "partyScore" : "partyWait";
}

function Invitation({ party: { code, watch_code, seat, host } }: { party: Party }) {
  const link = linkTo("party", code);
  return (
    <div id="invitation">
      <img id="party-qr" src={addressOf("GET /api/qr", {}, { link })} alt={say("qrCode")} />
      <div>
        <div id="party-code-line">
          <p id="party-code">{`${code.slice(0, 4)}-${code.slice(4)}`}</p>
          {seat === host && (
            <Tool
              id="party-new-code"
              icon={renew}
              label={say("changeInvitation")}
              onClick={askToChangeInvitation}
            />
          )}
        </div>
        <p id="party-link" class="ids">
          {link}
        </p>
        <div id="party-links">
          <CopyButton id="party-share" text={link} />
          <CopyButton
            id="party-watch-link"
            text={linkTo("watch", watch_code)}
            label={say("copyLinkToWatch")}
          />
        </div>
      </div>
    </div>
  );
}
