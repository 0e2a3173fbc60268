// The server's rooms, with their counts of players.

import { signal } from "@preact/signals";
import { language } from "../language/language";
import { call } from "../server/http";
import type { Mode, Room } from "../server/types";
import { say } from "./words";

export const MODES: Mode[] = ["classic", "rob", "wild"];

export const rooms = signal<Room[]>([]);

export async function refreshRooms() {
  const { value } = await call("GET /api/rooms");
  if (value) rooms.value = value;
}

export const bidsOf = (room: Room) => room.bids.join(" / ");

/** A room's stakes in a mode. Any room can be played as `rob` or `wild`, from its lowest bid. */
export const sayTerms = (mode: Mode, room: Room) =>
  mode === "rob" || mode === "wild"
    ? say(`room_${mode}`, { base: room.bids[0] ?? 0 })
    : say("roomBids", { bids: bidsOf(room) });

export function roomName(id: string): string {
  const room = rooms.value.find((one) => one.id === id);
  // A room that has only its bids for a name reads better as those.
  return room?.name?.[language.value] || (id === room?.bids.join("-") ? bidsOf(room) : id);
}
