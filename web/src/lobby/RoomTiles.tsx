import { Card } from "../cards/Card";
import { hasRobbing } from "../game/stakes";
import { startMatching } from "../matching/matching";
import { bidsOf, roomName, sayTerms } from "../rooms/rooms";
import type { Room } from "../server/types";
import { player } from "../session/player";
import { isSeated } from "../table/ownTable";
import { shownRooms } from "./ModeTabs";
import { say } from "./words";
import "./rooms.css";

// A hand for each room's tile, better from one to the next.
const EMBLEMS = [
  ["5C", "4D", "3S"],
  ["KS", "QH", "JC"],
  ["AS", "AH", "AC", "AD"],
  ["RJ", "BJ"],
];
const ONLY_EMBLEM = ["2S", "2H"];
const WILD_EMBLEM = { rank: "7", cards: ["9S", "9H", "7C"] };

export const RoomTiles = () => (
  <ul id="rooms" aria-label={say("rooms")}>
    {shownRooms.value.map((room) => (
      <li key={room.id}>
        <RoomTile room={room} tier={tierOf(room)} />
      </li>
    ))}
  </ul>
);

/** The rooms of a mode share the emblems out in order. Its only room has one of its own. */
function tierOf(room: Room): number | "only" {
  const alike = shownRooms.value.filter(({ mode }) => mode === room.mode);
  if (alike.length === 1) return "only";
  return Math.floor((alike.indexOf(room) * EMBLEMS.length) / alike.length);
}

function RoomTile({ room, tier }: { room: Room; tier: number | "only" }) {
  const { id, mode, playing, waiting, min_balance: entry } = room;
  const wild = mode === "wild" ? WILD_EMBLEM.rank : null;
  const emblem = wild ? WILD_EMBLEM.cards : tier === "only" ? ONLY_EMBLEM : EMBLEMS[tier];
  const isTooDear = (player.value?.balance ?? 0) < entry;
  const isClosed = isSeated.value || isTooDear;
  const terms = isSeated.value ? "roomWhileSeated" : isTooDear ? "roomTooDear" : "roomEntry";
  return (
    <button
      type="button"
      class="room needs-link"
      data-room={id}
      data-tier={tier}
      data-wild={wild}
      aria-disabled={isClosed}
      onClick={() => isClosed || startMatching(id)}
    >
      <span class="emblem" aria-hidden="true">
        {emblem?.map((card) => (
          <Card key={card} card={card} wild={wild} />
        ))}
      </span>
      <strong>{roomName(id)}</strong>
      {(hasRobbing(room) || roomName(id) !== bidsOf(room)) && (
        <span class="bids">{sayTerms(mode, room)}</span>
      )}
      <span class="counts">{say("roomCounts", { playing, waiting })}</span>
      <span class="entry">{say(terms, { chips: entry })}</span>
    </button>
  );
}
