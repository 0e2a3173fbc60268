import { Card } from "../cards/Card";
import { startMatching } from "../matching/matching";
import { bidsOf, roomName, rooms, sayTerms } from "../rooms/rooms";
import type { Room } from "../server/types";
import { player } from "../session/player";
import { isSeated } from "../table/ownTable";
import { say } from "./words";

// A hand for each room's tile, better from one to the next.
const EMBLEMS = [
  ["5C", "4D", "3S"],
  ["KS", "QH", "JC"],
  ["AS", "AH", "AC", "AD"],
  ["RJ", "BJ"],
];
const ROB_EMBLEM = ["2S", "2H"];

export const RoomTiles = () => (
  <ul id="rooms" aria-label={say("rooms")} style={{ "--count": Math.max(1, rooms.value.length) }}>
    {rooms.value.map((room, index) => (
      <li key={room.id}>
        <RoomTile room={room} tier={index % EMBLEMS.length} />
      </li>
    ))}
  </ul>
);

function RoomTile({ room, tier }: { room: Room; tier: number }) {
  const { id, mode, playing, waiting, min_balance: entry } = room;
  const isRob = mode === "rob";
  const isTooDear = (player.value?.balance ?? 0) < entry;
  const isClosed = isSeated.value || isTooDear;
  const terms = isSeated.value ? "roomWhileSeated" : isTooDear ? "roomTooDear" : "roomEntry";
  return (
    <button
      type="button"
      class="room needs-link"
      data-room={id}
      data-tier={isRob ? mode : tier}
      aria-disabled={isClosed}
      onClick={() => isClosed || startMatching(id)}
    >
      <span class="emblem" aria-hidden="true">
        {(isRob ? ROB_EMBLEM : EMBLEMS[tier])?.map((card) => (
          <Card key={card} card={card} />
        ))}
      </span>
      <strong>{roomName(id)}</strong>
      {(isRob || roomName(id) !== bidsOf(room)) && <span class="bids">{sayTerms(mode, room)}</span>}
      <span class="counts">{say("roomCounts", { playing, waiting })}</span>
      <span class="entry">{say(terms, { chips: entry })}</span>
    </button>
  );
}
