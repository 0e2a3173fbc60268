import { byId } from "../draw/dom.js";
import { begin, signUp, wakeUp } from "../state/account.js";
import { exitTable, leaveTable } from "../state/game.js";
import { cancelMatching, practise, startMatching } from "../state/matching.js";
import { bid, hint, pass, play, setAutoplay } from "../state/moves.js";
import { switchCounter, switchLanguage, switchSound } from "../state/preferences.js";
import { state, update } from "../state/store.js";
import { isOnAutoplay } from "../state/table.js";

const closeDialog = () => update({ dialog: null });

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
  exit: exitTable,
  "take-over": begin,
};

export function listenToButtons() {
  for (const [id, act] of Object.entries(BUTTONS)) byId(id).addEventListener("click", () => act());
  onChildClick("bids", (button) => bid(Number(button.dataset.amount)));
  onChildClick("rooms", (button) => {
    if (button.getAttribute("aria-disabled") !== "true") startMatching(button.dataset.room ?? "");
  });
  byId("name-form").addEventListener("submit", (event) => {
    event.preventDefault();
    signUp(/** @type {HTMLInputElement} */ (byId("name")).value);
  });

  // Escape, or a phone's back gesture.
  byId("matching").addEventListener("cancel", cancelMatching);
  byId("help").addEventListener("cancel", closeDialog);
  byId("leaving").addEventListener("cancel", closeDialog);
  byId("stopped").addEventListener("close", () => update({}));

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
