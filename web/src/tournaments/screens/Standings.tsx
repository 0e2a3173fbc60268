// The entrants, who become the standings once a round has begun.

import { nameOf } from "../../game/sayings";
import { dotted } from "../../language/figures";
import { hasRatings, openCareer } from "../../ratings/ratings";
import { addressOf } from "../../server/http";
import { player } from "../../session/player";
import { Avatar } from "../../ui/Avatar";
import { Tool } from "../../ui/buttons";
import { classes } from "../../ui/classes";
import { Download } from "../../ui/Download";
import { Figure } from "../../ui/figure/Figure";
import cross from "../../ui/icons/close.svg";
import { isOver, STANDINGS_A_PAGE, skipped } from "../following";
import { sayScore } from "../scores";
import type { Standing, Tournament } from "../types";
import { remove } from "./actions";
import { Pages } from "./parts";
import { say } from "./words";

const COATS = ["ochreCoat", "blueCoat", "plumCoat"] as const;

export function Standings({ of }: { of: Tournament }) {
  const { id, standings, entrants } = of;
  return (
    <>
      {/* Each page has a list of its own, which begins at its top. */}
      <div key={skipped.value} id="standings" class="scrolls" tabIndex={0}>
        {of.state === "finished" && !skipped.value && <Podium of={of} />}
        <ol>
          {withOwnRow(of).map((one) => (
            <Row key={one.id} of={of} standing={one} />
          ))}
        </ol>
        {!standings.length && <p class="tagline">{say(entrants ? "loading" : "nobodyYet")}</p>}
      </div>
      <div class="list-foot">
        <Pages
          id="standings-pages"
          skip={skipped.value}
          size={STANDINGS_A_PAGE}
          count={entrants}
          onSkip={(to) => {
            skipped.value = to;
          }}
        />
        {of.round > 0 && (
          <Download
            id="standings-csv"
            address={addressOf("GET /api/tournaments/{id}/standings.csv", { id })}
            name={`tournament-${id}.csv`}
          >
            {say("downloadCsv")}
          </Download>
        )}
      </div>
    </>
  );
}

/** Where the player is on another page, their row goes at the nearer end of this one. */
function withOwnRow({ standings, you }: Tournament): Standing[] {
  if (!you || standings.some(({ id }) => id === you.id)) return standings;
  return you.rank < (standings[0]?.rank ?? 0) ? [you, ...standings] : [...standings, you];
}

function Row({ of, standing }: { of: Tournament; standing: Standing }) {
  const { id, rank, score, rounds, attendance } = standing;
  const isMine = id === of.you?.id;
  const hasScore = of.standings.some((one) => one.rounds.some((round) => round !== null));
  const mayRemove = of.organiser?.id === (player.value?.id ?? "") && !isMine && !isOver(of);
  const byRound = rounds.map((one) => (one === null ? "–" : sayScore(of.scoring, one)));
  const about = dotted(
    isMine && say("you"),
    attendance !== "present" && say(attendance),
    ...(hasScore && of.rounds > 1 ? byRound : []),
  );
  const cells = (
    <>
      {hasScore && (
        <b class="place" data-place={rank}>
          {rank}
        </b>
      )}
      <Avatar of={standing} />
      <span class="who">
        <bdi>{nameOf(standing)}</bdi>
        <small>{about}</small>
      </span>
      {hasScore && <b class="score up">{sayScore(of.scoring, score)}</b>}
    </>
  );
  return (
    <li class={classes(isMine && "mine", attendance)} data-player={id}>
      {hasRatings.value && player.value ? (
        <button type="button" class="entrant" onClick={() => openCareer(id)}>
          {cells}
        </button>
      ) : (
        <div class="entrant">{cells}</div>
      )}
      {mayRemove && (
        <Tool
          class="remove"
          icon={cross}
          label={say("removeName", { name: standing.name })}
          onClick={() => remove(of, standing)}
        />
      )}
    </li>
  );
}

/** Those who share a rank stand equally high. */
const Podium = ({ of }: { of: Tournament }) => (
  <div id="podium">
    {of.standings.slice(0, COATS.length).map((one, index) => (
      <div key={one.id} data-rank={one.rank}>
        <Figure of={one} costume={COATS[index]} mood={one.rank === 1 ? "won" : "glad"} />
        <bdi>{nameOf(one)}</bdi>
        <p>
          <b>{one.rank}</b>
          {sayScore(of.scoring, one.score)}
        </p>
      </div>
    ))}
  </div>
);
