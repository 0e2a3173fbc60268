// The best players, of all time or of this week.

import { dotted, percent, sayDate, signed } from "../language/figures";
import { player } from "../session/player";
import { Dialog } from "../shell/Dialog";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/buttons";
import { classes } from "../ui/classes";
import { Note } from "../ui/Note";
import { type Board, board, openBoard, openCareer, period, sayRatingsProblem } from "./ratings";
import { say } from "./words";

export function Leaderboard() {
  const { value, code } = board.reply.value ?? {};
  return (
    <Dialog id="leaderboard" title={say("leaderboard")}>
      <div id="periods" class="tabs">
        {(["all", "week"] as const).map((one) => (
          <button
            key={one}
            id={`period-${one}`}
            type="button"
            aria-pressed={one === period.value}
            onClick={() => openBoard(one)}
          >
            {say(`period_${one}`)}
          </button>
        ))}
      </div>
      <ol key={period.value} id="leaderboard-list" class="rows">
        {value?.players.map((leader) => (
          <li key={leader.id}>
            <Row leader={leader} />
          </li>
        ))}
      </ol>
      <Note id="leaderboard-note">{code ? sayFailure(code) : sayMeaning(value)}</Note>
      {code && code !== "no_archive" && (
        <Button id="leaderboard-retry" look="gold" onClick={() => openBoard()}>
          {say("tryAgain")}
        </Button>
      )}
    </Dialog>
  );
}

const sayFailure = (code: string) =>
  code === "no_archive" ? say("noRatings") : sayRatingsProblem(code);

function sayMeaning(shown: Board | undefined): string {
  if (!shown) return say("loading");
  const terms = { count: shown.min_games, since: sayDate(shown.since ?? 0) };
  return say(`${shown.players.length ? "boardMeaning" : "boardEmpty"}_${period.value}`, terms);
}

function Row({ leader }: { leader: Board["players"][number] }) {
  const { id, rank, name, rating, games, wins, gain } = leader;
  const isMe = id === player.value?.id;
  return (
    <button
      type="button"
      class={classes("row", isMe && "mine")}
      data-player={id}
      onClick={() => openCareer(id)}
    >
      <b class="place" data-place={rank}>
        {rank}
      </b>
      <Avatar of={leader} />
      <span>
        <bdi>{name}</bdi>
        <small>
          {dotted(isMe && say("you"), say("gamesAndWins", { games, share: percent(wins / games) }))}
        </small>
      </span>
      <b class="score up">{period.value === "week" ? signed(gain) : rating}</b>
    </button>
  );
}
