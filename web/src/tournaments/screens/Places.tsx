// On a profile: where its player came in their latest tournaments.

import { dotted, sayDay } from "../../language/figures";
import { linkTo } from "../../shell/links";
import { sayScore } from "../scores";
import { useReading } from "./useReading";
import { say } from "./words";

export function Places({ player }: { player: string }) {
  const { value } = useReading("GET /api/players/{player}/places", { path: { player } });
  if (!value?.places.length) return null;
  return (
    <ol id="places" class="rows" aria-label={say("tournaments")}>
      {value.places.map(({ tournament, name, scoring, ended_at, rank, score, entrants }) => (
        <li key={tournament}>
          <a class="row" href={linkTo("tournament", tournament)}>
            <b class="place" data-place={rank}>
              {rank}
            </b>
            <span>
              <bdi>{name}</bdi>
              <small>{dotted(say("ofEntrants", { count: entrants }), sayDay(ended_at))}</small>
            </span>
            <b class="score up">{sayScore(scoring, score)}</b>
          </a>
        </li>
      ))}
    </ol>
  );
}
