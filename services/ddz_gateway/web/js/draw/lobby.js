import { linked } from "../state/links.js";
import { isUnderWay } from "../state/table.js";
import { say, sayIfKnown, sayProblem } from "../text/index.js";
import { cardFace } from "./cards.js";
import { byId, fill, make, setText, show } from "./dom.js";

/** @import {Room} from "../net/frames.js" */
/** @import {State} from "../state/store.js" */

// A hand for each room's tile, better from one to the next.
const EMBLEMS = [
  ["5C", "4D", "3S"],
  ["KS", "QH", "JC"],
  ["AS", "AH", "AC", "AD"],
  ["RJ", "BJ"],
];

/** A room that is named after its bids reads better as those. @param {Room} room */
const roomName = (room) => (room.id === room.bids.join("-") ? room.bids.join(" / ") : room.id);

/** @param {State} state */
export function drawNaming({ screen, dialog, problem, busy }) {
  const isInvited = linked("party") !== null;
  setText(byId("welcome"), say(isInvited ? "invited" : "tagline"));
  setText(byId("enter"), say(isInvited ? "acceptInvitation" : "enter"));
  setText(byId("name-error"), screen === "naming" && !dialog ? sayProblem(problem) : "");
  byId("enter").toggleAttribute("disabled", busy);
}

/** @param {State} state */
export function drawLobby({ rooms, table, player, problem, busy, toppedUp }) {
  const isSeated = isUnderWay(table);
  const isPoor =
    rooms.length > 0 && rooms.every((room) => (player?.balance ?? 0) < room.min_balance);
  const standing = isSeated
    ? "stillPlaying"
    : isPoor
      ? "tooPoor"
      : toppedUp
        ? "toppedUp"
        : "chooseRoom";
  const notice = sayProblem(problem) || say(standing);
  setText(byId("lobby-notice"), notice);
  byId("lobby-notice").classList.toggle("problem", problem !== null);
  show("return", isSeated);
  show("practice", !isSeated);
  show("friends-open", !isSeated);
  show("top-up", isPoor && !isSeated);
  byId("practice").toggleAttribute("disabled", busy || rooms.length === 0);

  const list = byId("rooms");
  fill(list, [rooms.map((room) => [room.id, room.bids])], () => rooms.map(tile));
  for (const [index, room] of rooms.entries()) {
    const button = list.children[index]?.firstElementChild;
    const [counts, entry] = button?.querySelectorAll(".counts, .entry") ?? [];
    if (!button || !counts || !entry) continue;
    const isTooDear = (player?.balance ?? 0) < room.min_balance;
    const terms = isSeated ? "roomWhileSeated" : isTooDear ? "roomTooDear" : "roomEntry";
    button.setAttribute("aria-disabled", String(isSeated || isTooDear));
    setText(counts, say("roomCounts", { playing: room.playing, waiting: room.waiting }));
    setText(entry, say(terms, { chips: room.min_balance }));
  }
}

/** @type {(room: Room, index: number) => HTMLElement} */
function tile(room, index) {
  const tier = index % EMBLEMS.length;
  const emblem = (EMBLEMS[tier] ?? []).map((card) => cardFace(card));
  const bids = room.bids.join(" / ");
  const button = make(
    "button",
    { class: "room", type: "button", "data-room": room.id, "data-tier": String(tier) },
    make("span", { class: "emblem", "aria-hidden": "true" }, ...emblem),
    make("strong", {}, roomName(room)),
    roomName(room) !== bids && make("span", {}, say("roomBids", { bids })),
    make("span", { class: "counts" }),
    make("span", { class: "entry" }),
  );
  return make("li", {}, button);
}

/** @param {State} state */
export function drawMatching({ matching, rooms, link, busy }) {
  show("matching", matching !== null);
  if (!matching) return;
  const room = rooms.find(({ id }) => id === matching.room);
  // A third player means a table, which will replace this screen.
  const count = Math.min(2, Math.max(1, room?.waiting ?? 1));
  setText(byId("matching-room"), say("room", { name: room ? roomName(room) : matching.room }));
  setText(byId("matching-status"), sayIfKnown(`link_${link}`) || say("matchingCount", { count }));
  for (const [index, seat] of [...byId("matching-seats").children].entries()) {
    seat.classList.toggle("empty", index >= count);
  }
  byId("bot-offer").classList.toggle("offered", matching.offersBots);
  byId("accept-bots").toggleAttribute("disabled", busy);
}
