import { byId } from "../draw/dom.js";
import { begin, signUp, topUp, wakeUp } from "../state/account.js";
import { signOut, submitCredentials } from "../state/credentials.js";
import { exitTable, leaveTable } from "../state/game.js";
import { linkTo } from "../state/links.js";
import { cancelMatching, practise, startMatching } from "../state/matching.js";
import { bid, hint, pass, play, setAutoplay } from "../state/moves.js";
import {
  followInvitation,
  joinParty,
  leaveParty,
  openParty,
  rematch,
  switchBots,
  switchReady,
} from "../state/party.js";
import { switchCounter, switchLanguage, switchSound } from "../state/preferences.js";
import {
  closeReplay,
  followReplayLink,
  goTo,
  newerGames,
  olderGames,
  openGames,
  stepBy,
  switchPlayback,
} from "../state/replay.js";
import { state, update } from "../state/store.js";
import { isOnAutoplay } from "../state/table.js";
import { copy } from "./clipboard.js";

/** @param {typeof state.dialog} dialog */
const openDialog = (dialog) => update({ dialog, problem: null });
const closeDialog = () => openDialog(null);
/** @param {string} id */
const typedIn = (id) => /** @type {HTMLInputElement} */ (byId(id)).value;

/** What each button does, by its id. @type {Record<string, () => unknown>} */
const BUTTONS = {
  language: switchLanguage,
  mute: switchSound,
  "counter-switch": switchCounter,
  "help-open": () => update({ dialog: "help" }),
  "help-close": closeDialog,
  practice: () => practise(state.rooms[0]?.id ?? ""),
  return: () => update({ screen: "table" }),
  cancel: cancelMatching,
  "accept-bots": () => practise(state.matching?.room ?? ""),
  play,
  pass,
  hint,
  autoplay: () => state.table && setAutoplay(!isOnAutoplay(state.table)),
  "take-back": () => setAutoplay(false),
  leave: () => update({ dialog: "leaving" }),
  stay: closeDialog,
  "confirm-leave": leaveTable,
  start: () => startMatching(state.table?.room ?? ""),
  "practice-again": () => practise(state.table?.room ?? ""),
  exit: () => {
    exitTable();
    followInvitation();
  },
  "take-over": begin,
  "top-up": topUp,

  "friends-open": () => openDialog("friends"),
  "friends-close": closeDialog,
  "party-leave": leaveParty,
  "party-bots": switchBots,
  "party-ready": switchReady,
  "party-share": () => copy(linkTo("party", state.party?.code ?? "")),
  rematch,

  "games-open": openGames,
  "games-close": closeDialog,
  "games-newer": newerGames,
  "games-older": olderGames,
  "replay-open": () => location.assign(linkTo("game", state.table?.table ?? "")),
  "replay-close": closeReplay,
  "replay-back": () => stepBy(-1),
  "replay-forward": () => stepBy(1),
  "replay-play": switchPlayback,
  "replay-share": () => copy(location.href),

  "account-open": () => openDialog("account"),
  "account-close": closeDialog,
  "sign-in-open": () => openDialog("sign_in"),
  "sign-in-instead": () => openDialog("sign_in"),
  "delete-open": () => openDialog("delete"),
  "sign-out": signOut,
};

/** @type {Record<string, () => unknown>} */
const FORMS = {
  "name-form": () => signUp(typedIn("name")),
  "party-form": () => openParty(typedIn("party-room")),
  "code-form": () => joinParty(typedIn("code")),
  "account-form": () => submitCredentials(typedIn("username"), typedIn("password")),
};

export function listenToButtons() {
  for (const [id, act] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => act());
  onChildClick("bids", (button) => bid(Number(button.dataset.amount)));
  onChildClick("rooms", (button) => {
    if (button.getAttribute("aria-disabled") !== "true") startMatching(button.dataset.room ?? "");
  });
  for (const [id, act] of Object.entries(FORMS)) {
    byId(id).addEventListener("submit", (event) => {
      event.preventDefault();
      act();
    });
  }
  byId("replay-position").addEventListener("input", () => goTo(Number(typedIn("replay-position"))));
  addEventListener("hashchange", followReplayLink);
  addEventListener("hashchange", followInvitation);

  // Escape, or a phone's back gesture.
  byId("matching").addEventListener("cancel", cancelMatching);
  for (const id of ["help", "leaving", "friends", "games", "account"]) {
    byId(id).addEventListener("cancel", closeDialog);
  }
  // These stay until they are dealt with, so they are opened again.
  for (const id of ["stopped", "party"]) byId(id).addEventListener("close", () => update({}));

  addEventListener("online", wakeUp);
  document.addEventListener("visibilitychange", () => document.hidden || wakeUp());
}

/** @type {(id: string, act: (button: HTMLButtonElement) => void) => void} */
function onChildClick(id, act) {
  byId(id).addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button) act(button);
  });
}
