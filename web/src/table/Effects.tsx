// Passing sights above the table. They take no clicks, and the game never waits for them.

import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { Card, CardBack } from "../cards/Card";
import { sayKind } from "../cards/sayings";
import { sayMultiplier } from "../game/sayings";
import type { Cue } from "../game/shown";
import { isBomb, kindAt, type Place, placeOf, type Table } from "../game/table";
import { WildCard } from "../wild/WildRank";
import { DEAL_MS } from "./ownTable";
import { say } from "./words";
import "./effects.css";

const CUT_MS = 800;
const FLIGHT_MS = 260;
const SIGHT_MS = 1500;
const WILD_SIGHT_MS = 2400;
const SPARKS = 16;
const NAMED_KINDS = ["straight", "pair_chain", "plane", "plane_singles", "plane_pairs"];

/** A caption lies on the play at its `place`. Every other kind is a banner. */
interface Sight {
  id: number;
  kind: string;
  words: string;
  place?: Place;
  multiplier?: string;
  wild?: string;
}

const lifeOf = ({ wild }: Sight) => (wild ? WILD_SIGHT_MS : SIGHT_MS);

const sights = signal<Sight[]>([]);
let sightsShown = 0;

export const isShaking = computed(() =>
  sights.value.some(({ kind }) => isBomb(kind) && kind !== "soft_bomb"),
);

export function showSight(cue: Cue, table: Table) {
  const sight = sightOf(cue, table, ++sightsShown);
  if (!sight) return;
  // Banners all lie in the middle, so a new one takes the place of the last.
  const kept = sights.value.filter(({ kind }) => kind === "caption" || sight.kind === "caption");
  sights.value = [...kept, sight];
  setTimeout(() => {
    sights.value = sights.value.filter((other) => other !== sight);
  }, lifeOf(sight));
}

function sightOf(cue: Cue, table: Table, id: number): Sight | null {
  const multiplier = sayMultiplier(table);
  if (cue.type === "finished" && cue.spring) {
    return { id, kind: "spring", words: say(cue.spring), multiplier };
  }
  if (cue.type === "landlord" && cue.wild) {
    return { id, kind: "wild", words: say("wildBanner"), wild: cue.wild };
  }
  if (cue.type === "doubled" && cue.open) {
    return { id, kind: "open-hand", words: say("openHand"), multiplier };
  }
  if (cue.type !== "played") return null;
  const kind = kindAt(table, cue);
  const words = sayKind(kind);
  if (isBomb(kind)) return { id, kind, words, multiplier };
  return NAMED_KINDS.includes(kind)
    ? { id, kind: "caption", words, place: placeOf(table, cue.seat) }
    : null;
}

export const Effects = ({ table, isDealing }: { table: Table; isDealing: boolean }) => (
  <div id="effects" aria-hidden="true">
    {isDealing && <Deal key={table.table} table={table} />}
    {sights.value.map((sight) => (
      <SightShown key={sight.id} sight={sight} />
    ))}
  </div>
);

function SightShown({ sight }: { sight: Sight }) {
  const at = useMeasured(() =>
    sight.kind === "caption" ? centreOf(`move-${sight.place}`) : middle(),
  );
  if (!at) return null;
  if (sight.kind === "caption") {
    return (
      <span class="caption" style={placedAt(at)}>
        {sight.words}
      </span>
    );
  }
  const sparks = Array.from({ length: SPARKS }, (_, index) => ({
    "--angle": `${index / SPARKS}turn`,
    "--reach": 0.6 + (index % 3) * 0.3,
  }));
  return (
    <div class={`banner ${sight.kind}`} style={{ ...placedAt(at), "--life": `${lifeOf(sight)}ms` }}>
      {sparks.map((style) => (
        <span key={style["--angle"]} class="spark" style={style} />
      ))}
      {sight.wild ? <WildCard wild={sight.wild} /> : <span class="shape" />}
      <strong>
        {sight.words}
        <small> {sight.multiplier}</small>
      </strong>
    </div>
  );
}

function Deal({ table }: { table: Table }) {
  const plan = useMeasured(() => ({ deck: middle(), targets: dealingOrder(table).map(centreOf) }));
  if (!plan) return null;
  const { deck, targets } = plan;
  const stepMs = (DEAL_MS - CUT_MS - FLIGHT_MS) / targets.length;
  const flights = targets.map(({ x, y }, index) => ({
    ...placedAt(deck),
    "--to": `${x - deck.x}px, ${y - deck.y}px`,
    animationDuration: `${FLIGHT_MS}ms`,
    animationDelay: `${CUT_MS + index * stepMs}ms`,
  }));
  return (
    <>
      <span class="cut" style={placedAt(deck)}>
        <CardBack />
        {table.cut && <Card card={table.cut} />}
      </span>
      {flights.map((style) => (
        <span key={style.animationDelay} class="flying" style={style}>
          <CardBack />
        </span>
      ))}
    </>
  );
}

/** The id of where each card flies: clockwise from where the server says that dealing began. */
function dealingOrder(table: Table): string[] {
  const round = [null, 2, 1, 0];
  const start = round.indexOf(table.deal_start);
  const targets = [];
  for (let step = 0; targets.length < 54; step++) {
    const seat = round[(start + step) % 4] ?? null;
    if (seat !== null) targets.push(seat === table.seat ? "hand" : `seat-${placeOf(table, seat)}`);
    else if (step < 12) targets.push("kitty");
  }
  return targets;
}

/** Measures the table once, after it has been laid out. */
function useMeasured<T>(measure: () => T): T | null {
  const [measured, setMeasured] = useState<T | null>(null);
  useLayoutEffect(() => setMeasured(measure()), []);
  return measured;
}

function centreOf(id: string) {
  const box = document.getElementById(id)?.getBoundingClientRect() ?? new DOMRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

const middle = () => ({ x: centreOf("notice").x, y: centreOf("move-left").y });

const placedAt = ({ x, y }: { x: number; y: number }) => ({ left: `${x}px`, top: `${y}px` });
