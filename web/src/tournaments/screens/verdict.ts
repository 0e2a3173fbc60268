// Compares what a tournament reveals at its end with what this browser was promised and dealt.

import { hash } from "../../proof/draws";
import { isDrawnFrom } from "../../proof/verdict";
import type { Notes } from "../notes";
import type { Proof } from "../types";

export function verdictOn(notes: Notes, proof: Proof, isDuplicate: boolean) {
  const { secret } = proof;
  // Its last games are still on, or a restore has lost the secret.
  if (!secret) return "unchecked";
  // No backup holds a secret, so a restore gives an open tournament a new one.
  if (proof.commitment !== notes.commitment) return "replaced";

  function isDealtFairly({ round, deal, number, seat, seen }: Notes["games"][number]) {
    const entropy = proof.entropy.slice(0, proof.rounds[round - 1]?.entropies ?? 0);
    const mix = hash([secret, ...entropy].join(":"));
    const key = hash([mix, round, deal, ...(isDuplicate ? [] : [number])].join(":"));
    return entropy.includes(notes.entropy) && seen.every((one) => isDrawnFrom(key, one, seat));
  }
  const isFair = hash(secret) === notes.commitment && notes.games.every(isDealtFairly);
  return isFair ? "checked" : "mismatch";
}
