// One game: as a watcher sees it while it is on, and move by move once it has finished.

import { useSignal } from "@preact/signals";
import { type Face, grouped, isJoker, rankLabel, rankOf, sorted } from "../../cards/cards";
import { dotted } from "../../language/figures";
import type { ShownGame as Game, Move, Table as Shown } from "../../server/generated/console";
import { call, useReading } from "../api";
import { ActionButton } from "../parts/Action";
import {
  Badge,
  Card,
  Heading,
  Lines,
  Loaded,
  PlayerLink,
  Rows,
  Signed,
  sayAgo,
} from "../parts/parts";
import { roomName } from "../session";
import { say } from "./words";

const LIVE_MS = 1000;
const SUITS: Record<string, string> = { S: "♠", H: "♥", C: "♣", D: "♦", J: "★" };

export function Table({ id }: { id: string }) {
  const hasEnded = useSignal(false);
  const reading = useReading("GET /api/tables/{id}", { id }, hasEnded.value ? 0 : LIVE_MS);
  if (reading.value?.phase === "finished" && !hasEnded.value) hasEnded.value = true;
  return (
    <Loaded of={reading}>
      {(table) => (
        <>
          <Heading title={roomName(table.room)}>
            <Action of={table} />
          </Heading>
          <p id="standing" class="badges">
            <Badge tone={table.finished_at ? "plain" : "good"}>
              {say.ifKnown(`ended_${table.reason}`) || say(table.phase)}
            </Badge>
            {table.outage && <Badge tone="bad">{say("paused")}</Badge>}
            {table.refunded && <Badge tone="warn">{say("refunded")}</Badge>}
            <small>{dotted(table.finished_at && sayAgo(table.finished_at), table.table)}</small>
          </p>
          {table.game ? (
            <Board table={table} game={table.game} />
          ) : (
            <p class="empty">{say(table.withheld ? "withheld" : "nothingToShow")}</p>
          )}
          {!table.finished_at && <small id="whereabouts">{sayWhereabouts(table)}</small>}
        </>
      )}
    </Loaded>
  );
}

/** For finding out why a table is stuck. */
const sayWhereabouts = ({ shard, due_in_ms, gateways = [] }: Shown) =>
  dotted(
    typeof shard === "number" && say("shard", { number: shard }),
    typeof due_in_ms === "number" && say("dueIn", { count: Math.round(due_in_ms / 1000) }),
    gateways.some(Boolean) && say("gateways", { ids: gateways.map((id) => id ?? "–").join(", ") }),
  );

function Action({ of: { table: id, finished_at, deltas, refunded } }: { of: Shown }) {
  if (!finished_at) {
    return (
      <ActionButton
        id="abort"
        needs="admin"
        isGrave
        title={say("abort")}
        meaning={say("abortMeaning")}
        send={({ key, reason }) =>
          call("POST /api/tables/{id}/abort", { id, key, body: { reason } })
        }
      />
    );
  }
  return refunded || !deltas?.some(Boolean) ? null : (
    <ActionButton
      id="refund"
      needs="admin"
      isGrave
      title={say("refund")}
      meaning={say("refundMeaning")}
      send={({ key, reason }) =>
        call("POST /api/tables/{id}/refund", { id, key, body: { reason } })
      }
    />
  );
}

/** A seat's cards after so many moves, worked back from the end. */
function handAt(game: Game, step: number, seat: number): string[] {
  const toCome = game.history.slice(step);
  const toPlay = toCome.flatMap((move) => (move.seat === seat ? (move.cards ?? []) : []));
  const inKitty = toCome[0]?.type === "bid" ? (game.kitty ?? []) : [];
  return [...(game.hands?.[seat] ?? []), ...toPlay].filter((card) => !inKitty.includes(card));
}

function Board({ table, game }: { table: Shown; game: Game }) {
  const chosen = useSignal<number | null>(null);
  const { wild } = game;
  const last = game.history.length;
  const step = chosen.value ?? last;
  const made = game.history.slice(0, step);
  const goTo = (to: number) => {
    chosen.value = Math.max(0, Math.min(last, to));
  };
  return (
    <div class="columns">
      <section id="felt">
        <p class="badges">
          {say("kitty")} {game.kitty?.length ? <Cards of={facesOf(game.kitty)} wild={wild} /> : "–"}
          {wild && <Badge tone="warn">{say("wildRank", { rank: rankLabel(wild) })}</Badge>}
          {!!game.stake && (
            <span>{say("stake", { stake: game.stake, multiplier: game.multiplier ?? 1 })}</span>
          )}
        </p>
        {game.seats.map((sitter, seat) => {
          const latest = made.filter((move) => move.seat === seat).pop();
          const hand = game.hands ? handAt(game, step, seat) : game.landlord === seat && game.shown;
          const isToMove = (game.hands ? game.history[step]?.seat : table.to_move) === seat;
          return (
            <div key={seat} class={isToMove ? "seat to-move" : "seat"}>
              <p class="badges">
                <PlayerLink id={table.players[seat]} name={sitter.name} />
                {game.landlord === seat && <Badge tone="warn">{say("landlord")}</Badge>}
                {sitter.autoplay && <Badge>{say("autoplay")}</Badge>}
                {sitter.online === false && <Badge tone="bad">{say("offline")}</Badge>}
                {isToMove && typeof table.ms_left === "number" && (
                  <Badge tone="good">
                    {say("seconds", { count: Math.ceil(table.ms_left / 1000) })}
                  </Badge>
                )}
                {game.scores && <Signed of={game.scores[seat] ?? 0} />}
              </p>
              {hand ? (
                <Cards of={facesOf(sorted(hand, wild))} wild={wild} />
              ) : (
                <Backs count={sitter.cards_left ?? 0} />
              )}
              <p class="said">{latest && <Said move={latest} wild={wild} />}</p>
            </div>
          );
        })}
        {game.hands && (
          <div id="stepper">
            <button type="button" aria-label={say("back")} onClick={() => goTo(step - 1)}>
              ‹
            </button>
            <input
              id="step"
              type="range"
              aria-label={say("moves")}
              min={0}
              max={last}
              value={step}
              onInput={(event) => goTo(Number(event.currentTarget.value))}
            />
            <button type="button" aria-label={say("forward")} onClick={() => goTo(step + 1)}>
              ›
            </button>
          </div>
        )}
      </section>
      <Card id="moves" title={say("moves")}>
        <Rows of={[...made.entries()].reverse()} empty={say("noMoves")}>
          {([index, move]) => (
            <>
              <small>{index + 1}</small>
              <Lines>
                <bdi>{game.seats[move.seat]?.name}</bdi>
              </Lines>
              <Said move={move} wild={wild} />
            </>
          )}
        </Rows>
      </Card>
    </div>
  );
}

type Wild = Pick<Game, "wild">;

function Said({ move, wild }: { move: Move } & Wild) {
  if (move.cards?.length)
    return <Cards of={grouped({ cards: move.cards, as: move.as })} wild={wild} />;
  if (move.type === "bid")
    return <span>{move.amount ? say("bids", { amount: move.amount }) : say("noBid")}</span>;
  if (move.type !== "doubled") return <span>{say("passes")}</span>;
  return (
    <span>{dotted(say(move.on ? "doubles" : "noDouble"), move.open && say("opensHand"))}</span>
  );
}

const facesOf = (cards: string[]) => cards.map((card) => ({ card, rank: rankOf(card) }));

/** A wild card has the rank that it stands for, and a star for its suit. */
const Cards = ({ of, wild }: { of: Face[] } & Wild) => (
  <span class="cards">
    {of.map(({ card, rank }) => (
      <span
        key={card}
        data-card={card}
        class={rankOf(card) === wild ? "wild" : /^R|[HD]$/.test(card) ? "red" : undefined}
      >
        {isJoker(rank) ? say("joker") : rankLabel(rank)}
        <br />
        {rankOf(card) === wild ? "★" : SUITS[card.charAt(1)]}
      </span>
    ))}
  </span>
);

const Backs = ({ count }: { count: number }) => (
  <span class="cards backs">
    {Array.from({ length: count }, (_, index) => (
      <span key={index} />
    ))}
    <b>{count}</b>
  </span>
);
