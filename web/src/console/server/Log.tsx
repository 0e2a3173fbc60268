import { useSignal } from "@preact/signals";
import { dotted, sayDate, signed } from "../../language/figures";
import type { Action } from "../../server/generated/console";
import { useReading } from "../api";
import { Badge, Card, Lines, Loaded, PlayerLink, Rows } from "../parts/parts";
import { say } from "./words";

const PAGE = 100;
const NAMES_ITS_SUBJECT = /^(announce|staff-)/;

export function Log() {
  const skip = useSignal(0);
  const turnTo = (label: string, to: number) => (
    <button
      type="button"
      onClick={() => {
        skip.value = to;
      }}
    >
      {label}
    </button>
  );
  return (
    <Card id="log" title={say("log")}>
      <Loaded
        of={useReading("GET /api/log", {
          query: { skip: String(skip.value), count: String(PAGE) },
        })}
      >
        {({ actions }) => (
          <>
            <Rows of={actions} empty={say("emptyLog")}>
              {(entry) => (
                <>
                  <Lines under={dotted(sayDate(Date.parse(entry.at)), entry.reason)}>
                    <b>{say.ifKnown(`did_${entry.action}`) || entry.action}</b>{" "}
                    <Subject of={entry} /> <bdi>{detailsOf(entry)}</bdi>
                  </Lines>
                  {entry.via === "shell" && <Badge tone="warn">{say("shell")}</Badge>}
                  <bdi>{entry.by}</bdi>
                </>
              )}
            </Rows>
            <div class="buttons">
              {skip.value > 0 && turnTo(say("newest"), 0)}
              {actions.length === PAGE && turnTo(say("older"), skip.value + PAGE)}
            </div>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Subject({ of: { action, subject, subject_name } }: { of: Action }) {
  if (subject_name) return <PlayerLink id={subject} name={subject_name} />;
  if (action === "abort" || action === "refund")
    return <a href={`#/tables/${subject}`}>{say("itsTable")}</a>;
  if (action.startsWith("tournament-")) return <a href={`#/tournaments/${subject}`}>{subject}</a>;
  return NAMES_ITS_SUBJECT.test(action) ? <bdi>{subject}</bdi> : null;
}

const detailsOf = ({ action, amount, hours, was, name, role }: Action) =>
  dotted(
    action === "tournament-create" && `(${name})`,
    typeof amount === "number" && signed(amount),
    typeof hours === "number" && say("hours", { count: hours }),
    typeof was === "string" && `(${was} → ${name})`,
    typeof role === "string" && `(${say.ifKnown(role)})`,
  );
