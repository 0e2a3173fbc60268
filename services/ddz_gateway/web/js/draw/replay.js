// The list of the player's games, and a replay with every hand face up.

import { gamePath } from "../net/api.js";
import { linkTo } from "../state/links.js";
import { handAt } from "../state/replay.js";
import { fromRecord } from "../state/table.js";
import { say, sayProblem, signed } from "../text/index.js";
import { fan } from "./cards.js";
import { byId, fill, make, setText, show } from "./dom.js";
import { verdictOf } from "./result.js";
import { avatar, moveShown, nameOf, roleOf } from "./seats.js";

/** @import {GameRecord} from "../net/frames.js" */
/** @import {Replay, State} from "../state/store.js" */

/** @param {number} time */
const dateOf = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });

/** @param {State} state */
export function drawGames({ dialog, games: { page, starts }, problem, replay }) {
  show("games", dialog === "games" && !replay);
  if (dialog !== "games") return;
  fill(byId("games-list"), [page], () => page?.games.map(listed) ?? []);
  const note = !page ? say("loading") : page.games.length ? "" : say("noGames");
  setText(byId("games-note"), sayProblem(problem) || note);
  show("games-newer", starts.length > 1);
  show("games-older", Boolean(page?.next));
}

/** @param {GameRecord & {seat: number}} game */
function listed(game) {
  const role = roleOf(game, game.seat);
  const score = game.scores[game.seat] ?? 0;
  const kind = game.party
    ? say("friendsTable")
    : game.practice
      ? say("practiceGame")
      : say("room", { name: game.room });
  const link = make(
    "a",
    { href: linkTo("game", game.table) },
    avatar({ bot: false }, role),
    make(
      "span",
      {},
      say(verdictOf(game, game)),
      make("small", {}, `${kind} · ${dateOf(game.finished_at)}`),
    ),
    make("b", { class: score > 0 ? "score up" : "score" }, signed(score)),
  );
  return make("li", {}, link);
}

/** @type {(state: State, replay: Replay) => void} */
export function drawReplay({ copied }, replay) {
  const { record, step, advice, isPlaying } = replay;
  const total = record.history.length;
  setText(
    byId("replay-about"),
    `${dateOf(record.finished_at)} · ${say("tableId", { id: record.table })}`,
  );
  fill(byId("replay-seats"), [record.table, step], () => rows(replay));

  const upcoming = record.history[step];
  const sitter = upcoming && record.seats[upcoming.seat];
  const ending = record.winner
    ? say(`winner_${record.winner}`)
    : say(record.reason === "aborted" ? "aborted" : "no_bids");
  const turn = sitter ? say("replayTurn", { step: step + 1, total, name: nameOf(sitter) }) : ending;
  setText(byId("replay-note"), turn);
  fill(byId("replay-advice"), [record.table, step, advice.length], () =>
    advice[step] ? [say("botWould"), moveShown(advice[step])] : [],
  );

  Object.assign(byId("replay-position"), { max: total, value: step });
  setText(byId("replay-play"), say(isPlaying ? "pause" : "playBack"));
  setText(byId("replay-share"), say(copied ? "copied" : "copyLink"));
  Object.assign(byId("replay-download"), {
    href: gamePath(record.table),
    download: `ddz-${record.table}.json`,
  });
}

/** @param {Replay} replay */
function rows(replay) {
  const { record, step } = replay;
  const upcoming = record.history[step];
  const made = record.history.slice(0, step);
  const isBidding = upcoming?.type === "bid";
  return fromRecord(record, 0).seats.map((sitter, seat) => {
    const role = isBidding ? null : roleOf(record, seat);
    const score = upcoming ? "" : signed(record.scores[seat] ?? 0);
    const last =
      seat === upcoming?.seat ? undefined : made.slice(-3).findLast((move) => move.seat === seat);
    return make(
      "li",
      { class: seat === upcoming?.seat ? "to-move" : "", "data-seat": String(seat) },
      avatar(sitter, role),
      make(
        "span",
        {},
        make("bdi", {}, nameOf(sitter)),
        make("small", {}, `${role ? say(role) : ""} ${score}`),
      ),
      make("span", { class: "held" }, fan(handAt(replay, seat), false)),
      make("span", { class: "last" }, moveShown(last)),
    );
  });
}
