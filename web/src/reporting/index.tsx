// Telling the staff about another player, from a result or a replay.

import { signal, useSignal } from "@preact/signals";
import type { Table } from "../game/table";
import { sayProblem } from "../language/problems";
import { call } from "../server/http";
import type { Person } from "../server/types";
import { player } from "../session/player";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { recall } from "../shell/storage";
import { panel } from "../shell/views";
import { Button, Tool } from "../ui/buttons";
import { Form } from "../ui/forms";
import { Note } from "../ui/Note";
import flag from "./flag.svg";
import { say } from "./words";

const CAUSES = ["collusion", "throwing", "stalling", "name", "pestering"] as const;

const reportPanel = panel("report");
const about = signal({ table: "", others: [] as { seat: number; name: string }[] });

/** `mine` is null where the viewer is not known to have played. */
export function ReportButton({
  table,
  seats,
  mine,
}: {
  table: string;
  seats: Person[];
  mine: number | null;
}) {
  const others = seats.flatMap(({ name, bot }, seat) =>
    bot || seat === mine ? [] : [{ seat, name }],
  );
  if (!others.length || !(player.value || recall("token"))) return null;

  function open() {
    about.value = { table, others };
    reportPanel.open();
  }
  return <Tool id="report-open" icon={flag} label={say("report")} onClick={open} />;
}

function ReportDialog() {
  const { table, others } = about.value;
  const who = useSignal(0);
  const why = useSignal(0);
  const outcome = useSignal("");

  async function send() {
    const body = { seat: others[who.value]?.seat ?? 0, cause: CAUSES[why.value] ?? CAUSES[0] };
    const { code } = await call("POST /api/games/{table}/reports", { path: { table }, body });
    outcome.value = code ?? "sent";
  }
  const choice = (id: string, label: string, chosen: typeof who, options: string[]) => (
    <>
      <label for={id}>{label}</label>
      <select
        id={id}
        onInput={({ currentTarget }) => {
          chosen.value = currentTarget.selectedIndex;
        }}
      >
        {options.map((option, index) => (
          <option key={index}>{option}</option>
        ))}
      </select>
    </>
  );
  const isSent = outcome.value === "sent";
  return (
    <Dialog id="report" title={say("report")}>
      <Note id="report-note" class="tagline" problem={isSent ? "" : sayProblem(outcome.value)}>
        {say(isSent ? "sent" : "meaning")}
      </Note>
      {!isSent && (
        <Form id="report-form" class="fields" onSend={send}>
          {choice(
            "report-who",
            say("who"),
            who,
            others.map(({ name }) => name),
          )}
          {choice(
            "report-why",
            say("why"),
            why,
            CAUSES.map((cause) => say(cause)),
          )}
          <Button id="report-send" type="submit" look="gold">
            {say("send")}
          </Button>
        </Form>
      )}
    </Dialog>
  );
}

const OnResult = ({ table }: { table: Table }) => (
  <ReportButton table={table.table} seats={table.seats} mine={table.seat} />
);

export const reporting: Feature = {
  views: [{ ...reportPanel, Dialog: ReportDialog }],
  slots: { resultChoices: OnResult },
};
