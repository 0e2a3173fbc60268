// Draws the whole page from the state. Each part redraws only what changed.

import { isOnAutoplay, isUnderWay } from "../state/table.js";
import { number, say, sayIfKnown } from "../text/index.js";
import { drawAccount, idsOf } from "./account.js";
import { byId, setText, show } from "./dom.js";
import { drawHelp } from "./help.js";
import { drawLobby, drawMatching, drawNaming } from "./lobby.js";
import { drawFriends, drawParty } from "./party.js";
import { drawGames, drawReplay } from "./replay.js";
import { drawTable } from "./table.js";

/** @import {State} from "../state/store.js" */

let drawnLanguage = "";

/** @param {State} state */
export function drawPage(state) {
  if (state.language !== drawnLanguage) drawLabels(state);
  const shown = state.replay ? "replay" : state.screen;
  document.body.dataset.screen = shown;
  show("app", shown !== "loading");
  for (const screen of ["naming", "lobby", "table", "replay"]) show(screen, shown === screen);
  byId("app").inert = state.matching !== null;

  drawBar(state, shown);
  drawNaming(state);
  if (state.screen === "lobby") drawLobby(state);
  if (state.screen === "table" && state.table) drawTable(state, state.table);
  if (state.replay) drawReplay(state, state.replay);
  drawMatching(state);
  drawFriends(state);
  drawParty(state);
  drawGames(state);
  drawAccount(state);
  drawLink(state);
  show("leaving", state.dialog === "leaving");
  if (state.dialog === "help") drawHelp();
  setText(byId("help-ids"), idsOf(state));
  show("help", state.dialog === "help");
}

/** @param {State} state */
function drawLabels({ language }) {
  drawnLanguage = language;
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  document.title = say("title");
  for (const element of document.querySelectorAll("[data-text]")) {
    setText(element, sayIfKnown(element.getAttribute("data-text") ?? ""));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = sayIfKnown(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches("button, #kitty, #counter")) element.setAttribute("title", label);
  }
}

/** @type {(state: State, screen: string) => void} */
function drawBar({ table, player, muted, counterOpen }, screen) {
  const isPlaying = screen === "table" && isUnderWay(table);
  for (const id of ["leave", "autoplay", "counter-switch"]) show(id, isPlaying);
  for (const id of ["stakes", "kitty"]) show(id, screen === "table");
  for (const id of ["profile", "games-open", "account-open"]) show(id, screen === "lobby");
  byId("mute").setAttribute("aria-pressed", String(muted));
  byId("counter-switch").setAttribute("aria-pressed", String(counterOpen));
  byId("autoplay").setAttribute("aria-pressed", String(table !== null && isOnAutoplay(table)));
  if (!player) return;
  setText(byId("profile-name"), player.name);
  setText(byId("balance"), number(player.balance));
  byId("balance").title = say("balance", { chips: player.balance });
}

/** @param {State} state */
function drawLink({ link, screen }) {
  document.body.dataset.link = link;
  setText(byId("link"), screen === "naming" ? "" : sayIfKnown(`link_${link}`));
  const isStopped = link === "replaced" || link === "banned";
  if (isStopped) {
    setText(byId("stopped-title"), say(link));
    setText(byId("stopped-meaning"), say(`${link}Meaning`));
    show("take-over", link === "replaced");
  }
  show("stopped", isStopped);
}
