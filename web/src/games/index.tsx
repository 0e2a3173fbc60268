import { costumeOf } from "../game/costumes";
import { Names } from "../game/Names";
import { sayMode } from "../game/sayings";
import { isDaily, verdictOf } from "../game/table";
import { dotted, sayDate, signed } from "../language/figures";
import { sayProblem } from "../language/problems";
import { roomName } from "../rooms/rooms";
import type { MyGame, Outcome } from "../server/types";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { linkTo } from "../shell/links";
import { Avatar } from "../ui/Avatar";
import { Button, Tool } from "../ui/buttons";
import { classes } from "../ui/classes";
import icon from "../ui/icons/history.svg";
import { Note } from "../ui/Note";
import { Score } from "../ui/Score";
import { gamesPanel, openGames, page, showPage, starts } from "./games";
import { say } from "./words";
import "./games.css";

function MyGames() {
  const { value, code } = page.reply.value ?? {};
  const next = value?.next;
  return (
    <Dialog id="games" title={say("myGames")}>
      {/* Each page has a list of its own, which begins at its top. */}
      <ul key={starts.value.length} id="games-list" class="rows">
        {value?.games.map((game) => (
          <li key={game.table}>
            <Row game={game} />
          </li>
        ))}
      </ul>
      <Note id="games-note" problem={sayProblem(code)}>
        {value ? !value.games.length && say("noGames") : say("loading")}
      </Note>
      <div class="choices">
        {starts.value.length > 1 && (
          <Button id="games-newer" look="green" onClick={() => showPage(starts.value.slice(0, -1))}>
            {say("newer")}
          </Button>
        )}
        {code && (
          <Button id="games-retry" look="gold" onClick={() => showPage(starts.value)}>
            {say("tryAgain")}
          </Button>
        )}
        {next && (
          <Button id="games-older" look="green" onClick={() => showPage([...starts.value, next])}>
            {say("older")}
          </Button>
        )}
      </div>
    </Dialog>
  );
}

/** Null for a game for chips. */
function kindOf(game: MyGame) {
  if (game.party) return "friendsTable";
  if (game.tournament) return "tournament";
  if (isDaily(game)) return "daily";
  return game.practice ? "practiceGame" : null;
}

function Row({ game }: { game: MyGame }) {
  const { seat, seats, rating_change: change } = game;
  const kind = kindOf(game);
  return (
    <a class="row" href={linkTo("game", game.table)}>
      <Avatar of={seats[seat]} costume={costumeOf(game, seat)} />
      <span>
        {dotted(
          say(verdictOf(game, game as MyGame & Outcome)),
          kind ? say(kind) : roomName(game.room),
          kind && sayMode(game),
        )}
        <Names of={seats.filter((_, other) => other !== seat)} />
        <small>{sayDate(game.finished_at)}</small>
      </span>
      <span class={classes("outcome", game.refunded && "refunded")}>
        <Score of={game.scores[seat] ?? 0} inChips={!kind} />
        <small>{say(game.refunded ? "refunded" : kind ? "forFun" : "forChips")}</small>
        {typeof change === "number" && <small>{`${say("rating")} ${signed(change)}`}</small>}
      </span>
    </a>
  );
}

const GamesButton = () => (
  <Tool id="games-open" class="labelled" icon={icon} onClick={openGames}>
    {say("myGames")}
  </Tool>
);

export const games: Feature = {
  views: [{ ...gamesPanel, Dialog: MyGames, reopen: openGames }],
  slots: { lobbyTools: GamesButton },
  forgetAccount: page.forget,
};
