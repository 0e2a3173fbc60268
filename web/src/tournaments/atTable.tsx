// What a tournament adds to one of its tables, and to that game's result.

import { computed, effect } from "@preact/signals";
import type { Table } from "../game/table";
import { dotted } from "../language/figures";
import { isOnTop } from "../shell/views";
import { ownTable } from "../table/ownTable";
import { Button } from "../ui/buttons";
import { useTicks } from "./clock";
import { compare, hasEndedEverywhere, openTournament, tournament } from "./following";
import { rankOf, sayPlace, sayProgress, sayWait } from "./sayings";
import { say } from "./words";
import "./atTable.css";

type AtTable = { table: Table };

// Time to take in the result, where one's own table was the last to end.
const RESULT_FIRST_MS = 4000;

/** Null for a watcher. */
const tournamentOf = (table: Table) =>
  table.seat !== null && tournament.value?.id === table.tournament?.id ? tournament.value : null;

function isComparable(table: Table) {
  const [of, deal] = [tournamentOf(table), table.tournament];
  return Boolean(of && deal?.scoring === "duplicate" && hasEndedEverywhere(of, deal));
}

export function GameKind({ table }: AtTable) {
  if (!table.tournament) return null;
  const { round, deal, number } = table.tournament;
  const of = tournamentOf(table);
  const rank = of && rankOf(of);
  const inFull = (of && sayPlace(of)) || say("tableNumber", { number });
  const inShort = say(rank ? "placeInShort" : "tableInShort", { rank: String(rank), number });
  return (
    <p id="game-kind">
      <span class="in-full">{`${say("roundAndDeal", { round, deal })}\n${inFull}`}</span>
      <span class="in-short">{`${say("dealInShort", { round, deal })}\n${inShort}`}</span>
    </p>
  );
}

export const ResultMark = ({ table }: AtTable) => table.tournament && <WhatComes table={table} />;

function WhatComes({ table }: AtTable) {
  useTicks();
  const of = tournamentOf(table);
  if (!of || !table.tournament) return null;
  const { round, deal, scoring } = table.tournament;
  // With `chips` scoring a table goes on by itself.
  const goesOn = scoring === "chips" && deal < of.deals && of.round === round && of.deal > 0;
  const next = goesOn ? say("nextDeal", { when: say("inAMoment") }) : sayWait(of);
  return <p id="tournament-next">{dotted(sayPlace(of), next || sayProgress(of))}</p>;
}

export function ResultChoice({ table }: AtTable) {
  const deal = table.tournament;
  if (!deal || table.seat === null) return null;
  return isComparable(table) ? (
    <Button id="result-compare" look="gold" onClick={() => compare(deal)}>
      {say("compare")}
    </Button>
  ) : (
    <Button id="result-standings" look="gold" onClick={() => openTournament(deal.id)}>
      {say("standings")}
    </Button>
  );
}

/** The next deal comes within seconds, so the comparison opens unasked, once for each game. */
export function compareWhenAllHaveEnded() {
  const ended = computed(() => (ownTable.value?.outcome ? ownTable.value.table : null));
  const isReady = computed(() => ownTable.value !== null && isComparable(ownTable.value));
  let [dueAt, isOffered] = [0, false];
  ended.subscribe(() => {
    [dueAt, isOffered] = [Date.now() + RESULT_FIRST_MS, false];
  });

  function offer() {
    const deal = ownTable.value?.tournament;
    isOffered = true;
    if (deal && isOnTop("table")) compare(deal);
  }
  effect(() => {
    if (!ended.value || !isReady.value || isOffered) return;
    const timer = setTimeout(offer, dueAt - Date.now());
    return () => clearTimeout(timer);
  });
}
