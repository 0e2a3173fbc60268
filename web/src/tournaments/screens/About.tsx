// A tournament's invitation and terms.

import { dotted, sayDate } from "../../language/figures";
import { addressOf } from "../../server/http";
import { player } from "../../session/player";
import { linksAreLocal, linkTo } from "../../shell/links";
import { Button } from "../../ui/buttons";
import { CopyButton } from "../../ui/CopyButton";
import { isOver } from "../following";
import type { Tournament } from "../types";
import { callOff } from "./actions";
import { MOST_ENTRANTS, sayDuration } from "./parts";
import { say } from "./words";

export function About({ of }: { of: Tournament }) {
  const link = linkTo("tournament", of.id);
  const isOrganiser = of.organiser?.id === (player.value?.id ?? "");
  return (
    <div id="tournament-about" tabIndex={0}>
      <div id="tournament-invitation">
        <img id="tournament-qr" src={addressOf("GET /api/qr", {}, { link })} alt={say("qrCode")} />
        <div>
          <p id="tournament-link" class="ids">
            {link}
          </p>
          <CopyButton id="tournament-share" text={link} />
        </div>
      </div>
      {linksAreLocal() && of.state === "open" && <small>{say("localLink")}</small>}
      <Terms of={of} />
      <small>{`${say(`meaning_${of.scoring}`)} ${say("nothingAtStake")}`}</small>
      {isOrganiser && !isOver(of) && (
        <Button id="tournament-cancel" look="plain" onClick={() => callOff(of)}>
          {say("callOff")}
        </Button>
      )}
    </div>
  );
}

function Terms({ of }: { of: Tournament }) {
  const { rounds, deals, size, mode, bids } = of;
  const start = of.started_at ?? of.starts_at;
  const stakes =
    mode === "classic"
      ? say("bids", { bids: bids.join(" / ") })
      : say("baseStake", { base: bids[0] ?? 0 });
  const terms = {
    scoring: say(`scoring_${of.scoring}`),
    length: say("lengthInFull", { rounds, deals }),
    game: dotted(say.ifKnown(`mode_${mode}`), stakes),
    startTime: dotted(
      start ? sayDate(start) : say("whenOrganiserSays"),
      of.repeats && say(of.repeats),
    ),
    size: size < MOST_ENTRANTS && say("startsWhenFull", { count: size }),
    break: rounds > 1 && sayDuration(of.break_seconds),
    organiser: of.organiser?.name ?? say("staff"),
  };
  return (
    <dl id="tournament-terms">
      {Object.entries(terms).map(
        ([term, value]) =>
          value && (
            <div key={term}>
              <dt>{say.ifKnown(term)}</dt>
              <dd dir="auto">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
