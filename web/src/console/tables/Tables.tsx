import { signal, useSignal } from "@preact/signals";
import { dotted } from "../../language/figures";
import { useReading } from "../api";
import { Badge, Card, Heading, Lines, Loaded, Rows, Search } from "../parts/parts";
import { roomName, session } from "../session";
import { say } from "./words";

const LIVE_MS = 3000;
const PHASES = ["bidding", "doubling", "playing", "finished", "corrupt", "lost"] as const;
// A table's id, which may be that of a finished game.
const TABLE_ID = /^[0-9a-f]{20,}(s\d+)?$/;

/** It outlasts a visit to one table. */
const filter = signal({ player: "", room: "", state: "", shard: "" });

export function Tables() {
  const after = useSignal("");
  const { player, room, state, shard } = filter.value;
  const wanted = {
    player,
    room,
    shard,
    after: after.value,
    ...(state === "stuck" ? { stuck: "true" } : { phase: state }),
  };
  const query = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value));
  const found = useReading("GET /api/tables", { query }, LIVE_MS);
  const shards = found.value?.shards ?? 1;

  function change(name: "player" | "room" | "state" | "shard", value: string) {
    if (filter.value[name] === value) return;
    filter.value = { ...filter.value, [name]: value };
    after.value = "";
  }
  const turnTo = (label: string, page: string) => (
    <button
      type="button"
      onClick={() => {
        after.value = page;
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      <Heading title={say("tables")}>
        {found.value && <Badge>{say("liveCount", { count: found.value.live })}</Badge>}
      </Heading>
      <div class="filters">
        <Search
          label={say("search")}
          initial={player}
          onPause={(typed) => change("player", typed.trim())}
        />
        <select
          id="room"
          aria-label={say("anyRoom")}
          value={room}
          onChange={(event) => change("room", event.currentTarget.value)}
        >
          <option value="">{say("anyRoom")}</option>
          {session.value?.rooms.map(({ id }) => (
            <option key={id} value={id}>
              {roomName(id)}
            </option>
          ))}
        </select>
        <select
          id="state"
          aria-label={say("anyPhase")}
          value={state}
          onChange={(event) => change("state", event.currentTarget.value)}
        >
          <option value="">{say("anyPhase")}</option>
          {[...PHASES, "stuck" as const].map((phase) => (
            <option key={phase} value={phase}>
              {say(phase)}
            </option>
          ))}
        </select>
        {shards > 1 && (
          <select
            id="shard"
            aria-label={say("anyShard")}
            value={shard}
            onChange={(event) => change("shard", event.currentTarget.value)}
          >
            <option value="">{say("anyShard")}</option>
            {Array.from({ length: shards }, (_, number) => (
              <option key={number} value={number}>
                {say("shard", { number })}
              </option>
            ))}
          </select>
        )}
      </div>
      <Card id="live">
        {TABLE_ID.test(player) && <a href={`#/tables/${player}`}>{say("openById")}</a>}
        <Loaded of={found}>
          {({ tables, next }) => (
            <>
              <Rows of={tables} empty={say("noTables")}>
                {(table) => (
                  <>
                    <Lines
                      under={dotted(
                        roomName(table.room),
                        table.turn !== null && say("turn", { turn: table.turn + 1 }),
                      )}
                    >
                      <a href={`#/tables/${table.table}`}>
                        <bdi>{table.names.map((name) => name || say("bot")).join(", ")}</bdi>
                      </a>
                    </Lines>
                    <Badge tone={table.ms_left === null ? "warn" : "good"}>
                      {say(table.phase)}
                    </Badge>
                    {table.ms_left !== null && (
                      <b class="amount">
                        {say("seconds", { count: Math.ceil(table.ms_left / 1000) })}
                      </b>
                    )}
                  </>
                )}
              </Rows>
              <div class="buttons">
                {after.value && turnTo(say("firstPage"), "")}
                {next && turnTo(say("nextPage"), next)}
              </div>
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
