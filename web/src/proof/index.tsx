// Checking that a game was dealt from what the server promised and the players sent.

import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Table } from "../game/table";
import { amendRequests } from "../server/link";
import type { Outcome } from "../server/types";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { panel } from "../shell/views";
import { Button } from "../ui/buttons";
import { CopyButton } from "../ui/CopyButton";
import { dealKey } from "./draws";
import { isMismatch, type Verdict, verdictOn } from "./verdict";
import { forgetNotes, seenGame, withEntropy, witness } from "./witness";
import { say } from "./words";
import "./proof.css";

type Check = ReturnType<typeof check>;

const proofPanel = panel("proof");
const explained = signal<Check | null>(null);

function check(table: string, { proof, reason }: Outcome) {
  const game = seenGame(table);
  const verdict = verdictOn(game, proof, reason === "aborted");
  const seen = verdict === "unchecked" ? null : game;
  const redeals = seen?.deals.slice(-1)[0]?.redeals;
  const values = {
    table,
    commitment: seen?.offer?.commitment,
    entropy: seen?.offer?.entropy,
    secret: seen && proof?.[seen.seat]?.secret,
    key: verdict === "checked" && proof && dealKey(proof, redeals),
  };
  return { verdict, values };
}

function explain(checked: Check) {
  explained.value = checked;
  proofPanel.open();
}

const sayVerdict = (verdict: Verdict) =>
  say(
    isMismatch(verdict) ? "dealMismatch" : verdict === "checked" ? "dealChecked" : "dealUnchecked",
  );

const lookOf = (verdict: Verdict) => (isMismatch(verdict) ? "mismatch" : verdict);

/** A tournament's deals are checked at its end, when it reveals its secret. */
function Mark({ table: { table, seat, outcome, tournament } }: { table: Table }) {
  const checked = useMemo(() => outcome && check(table, outcome), [table, outcome]);
  if (!checked || seat === null || tournament) return null;
  return (
    <Button
      id="deal-mark"
      look="plain"
      class={lookOf(checked.verdict)}
      onClick={() => explain(checked)}
    >
      {sayVerdict(checked.verdict)}
    </Button>
  );
}

function Explanation() {
  if (!explained.value) return null;
  const { verdict, values } = explained.value;
  const lines = Object.entries(values).flatMap(([name, value]) =>
    value ? [{ name, label: say.ifKnown(`value_${name}`), value }] : [],
  );
  return (
    <Dialog id="proof" title={sayVerdict(verdict)}>
      <div id="proof-body" tabIndex={0}>
        {isMismatch(verdict) ? (
          <p role="alert">{`${say(`mismatch_${verdict}`)} ${say("afterMismatch")}`}</p>
        ) : (
          <p>{say(verdict === "checked" ? "howChecked" : "whyUnchecked")}</p>
        )}
        <dl>
          {lines.map(({ name, label, value }) => (
            <div key={name}>
              <dt>{label}</dt>
              <dd id={`proof-${name}`}>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      <CopyButton
        id="proof-copy"
        label={say("copyValues")}
        text={lines.map(({ label, value }) => `${label}: ${value}`).join("\n")}
      />
    </Dialog>
  );
}

export const proof: Feature = {
  views: [{ ...proofPanel, Dialog: Explanation }],
  slots: { resultMarks: Mark },
  start: () => amendRequests(withEntropy),
  onFrame(frame) {
    witness(frame);
    const checked = frame.type === "finished" && check(frame.table, frame);
    if (checked && isMismatch(checked.verdict)) explain(checked);
  },
  forgetAccount: forgetNotes,
};
