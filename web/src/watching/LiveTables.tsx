// The list of games that anybody may watch.

import { signal } from "@preact/signals";
import { Names } from "../game/Names";
import { number } from "../language/figures";
import { sayProblem } from "../language/problems";
import { refreshRooms, roomName, rooms } from "../rooms/rooms";
import { call, type Reply } from "../server/http";
import type { ListedTable } from "../server/types";
import { Dialog } from "../shell/Dialog";
import { linkTo } from "../shell/links";
import { panel } from "../shell/views";
import { Avatar } from "../ui/Avatar";
import { Note } from "../ui/Note";
import { say } from "./words";

export const liveTablesPanel = panel("live_tables");

const listing = signal<Reply<{ tables: ListedTable[] }> | null>(null);

export function openLiveTables() {
  listing.value = null;
  liveTablesPanel.open();
  refreshLiveTables();
  // Somebody with no account has not been given the rooms' names yet.
  if (!rooms.value.length) refreshRooms();
}

/** Games that are listed already keep their order, so that few rows move under a finger. */
export async function refreshLiveTables() {
  const reply = await call("GET /api/tables");
  const listed = listing.value?.value?.tables.map(({ table }) => table) ?? [];
  const place = ({ table }: ListedTable) =>
    listed.includes(table) ? listed.indexOf(table) : listed.length;
  reply.value?.tables.sort((a, b) => place(a) - place(b));
  listing.value = reply;
}

export function LiveTables() {
  const tables = listing.value?.value?.tables;
  return (
    <Dialog id="live" title={say("liveTables")}>
      <ul id="live-list" class="rows">
        {tables?.map((listed) => (
          <li key={listed.table}>
            <Row {...listed} />
          </li>
        ))}
      </ul>
      <Note id="live-note" problem={sayProblem(listing.value?.code)}>
        {tables ? !tables.length && say("noLiveTables") : say("loading")}
      </Note>
    </Dialog>
  );
}

const Row = ({ table, room, seats, watchers }: ListedTable) => (
  <a class="row" href={linkTo("watch", table)}>
    <span class="faces">
      {seats.map((sitter, seat) => (
        <Avatar key={seat} of={sitter} />
      ))}
    </span>
    <span>
      {roomName(room)}
      {watchers > 0 && (
        <span class="watched-by" role="img" aria-label={say("watcherCount", { count: watchers })}>
          {number(watchers)}
        </span>
      )}
      <Names of={seats} />
    </span>
  </a>
);
