import { useLayoutEffect, useMemo } from "preact/hooks";
import { type Notes, notesOn } from "../notes";
import type { Tournament } from "../types";
import { useReading } from "./useReading";
import { verdictOn } from "./verdict";
import { say } from "./words";

const SECRET_POLL_MS = 5000;

/** Only a browser that joined and played has anything to check. */
export function DealsChecked({ of }: { of: Tournament }) {
  const notes = useMemo(() => notesOn(of.id), [of.id]);
  return notes?.games.length ? <Mark of={of} notes={notes} /> : null;
}

function Mark({ of: { id, scoring }, notes }: { of: Tournament; notes: Notes }) {
  const { value: proof, readAgain } = useReading("GET /api/tournaments/{id}/proof", {
    path: { id },
  });
  // The secret waits for the games that were on when the tournament ended.
  useLayoutEffect(() => {
    if (proof?.secret) return;
    const timer = setInterval(() => document.hidden || readAgain(), SECRET_POLL_MS);
    return () => clearInterval(timer);
  }, [proof?.secret]);
  const verdict = useMemo(
    () => proof && verdictOn(notes, proof, scoring === "duplicate"),
    [proof, notes, scoring],
  );
  if (!verdict) return null;
  return (
    <p id="tournament-checked" class={verdict} role={verdict === "mismatch" ? "alert" : undefined}>
      {say(`deals_${verdict}`)}
    </p>
  );
}
