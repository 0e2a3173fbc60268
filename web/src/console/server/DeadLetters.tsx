import { dotted } from "../../language/figures";
import { call, useReading } from "../api";
import { ActionButton } from "../parts/Action";
import { Card, Lines, Loaded, Rows } from "../parts/parts";
import { say } from "./words";

export function DeadLetters() {
  const reading = useReading("GET /api/dead-letters");
  const count = reading.value?.kept ?? 0;
  const tools = count > 0 && (
    <>
      <ActionButton
        needs="admin"
        title={say("retry")}
        meaning={say("retryMeaning")}
        send={({ key, reason }) => call("POST /api/dead-letters/retry", { key, body: { reason } })}
      />
      <ActionButton
        needs="admin"
        isGrave
        title={say("drop")}
        meaning={say("dropMeaning", { count })}
        send={({ key, reason }) => call("POST /api/dead-letters/drop", { key, body: { reason } })}
      />
    </>
  );
  return (
    <Card id="letters" title={say("letters")} tools={tools}>
      <p class="meaning">{say("lettersMeaning")}</p>
      <Loaded of={reading}>
        {({ letters = [] }) => (
          <Rows of={letters} empty={say("noLetters")}>
            {({ queue, reason, type, table }) => (
              <>
                <Lines under={dotted(queue, type)}>{reason}</Lines>
                {table && <a href={`#/tables/${table}`}>{say("itsTable")}</a>}
              </>
            )}
          </Rows>
        )}
      </Loaded>
    </Card>
  );
}
