import type { Report } from "../../server/generated/console";
import { call } from "../api";
import { ActionButton } from "../parts/Action";
import { Badge, Lines, PlayerLink, Rows, When } from "../parts/parts";
import { ban, banField } from "../players/actions";
import { say } from "./words";

export const ReportRows = ({ of }: { of: Report[] }) => (
  <Rows of={of} empty={say("noReports")}>
    {(report) => (
      <>
        <Lines
          under={
            <>
              {say("from")} <PlayerLink id={report.reporter} name={report.reporter_name} /> ·{" "}
              <When at={report.at} /> · <a href={`#/tables/${report.table}`}>{say("replay")}</a>
            </>
          }
        >
          <PlayerLink id={report.player} name={report.name} />{" "}
          <Badge tone="warn">{say.ifKnown(`cause_${report.cause}`) || report.cause}</Badge>
        </Lines>
        {report.outcome ? (
          <Badge>{say(report.outcome, { name: report.closed_by ?? "" })}</Badge>
        ) : (
          <Choices of={report} />
        )}
      </>
    )}
  </Rows>
);

function Choices({ of: { id, player, name } }: { of: Report }) {
  const close = (
    outcome: "dismissed" | "acted",
    { key, reason }: { key: string; reason: string },
  ) => call("POST /api/reports/{id}/close", { id, key, body: { reason, outcome } });
  return (
    <div class="buttons">
      <ActionButton
        needs="moderator"
        title={say("dismiss")}
        send={(given) => close("dismissed", given)}
      />
      <ActionButton
        needs="moderator"
        title={say("handled")}
        reason={say("whatWasDone")}
        send={(given) => close("acted", given)}
      />
      {name && (
        <ActionButton
          needs="moderator"
          isGrave
          title={say("ban")}
          meaning={say("banMeaning", { name })}
          fields={[banField()]}
          send={async (given) => {
            const banned = await ban(player, given);
            return banned.code ? banned : close("acted", given);
          }}
        />
      )}
    </div>
  );
}
