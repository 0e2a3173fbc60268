import type { Notice } from "../../server/generated/console";
import { call, useReading } from "../api";
import { ActionButton } from "../parts/Action";
import { Badge, Card, Loaded } from "../parts/parts";
import { say } from "./words";

const LIVE_MS = 3000;

export const Notices = () => (
  <Loaded of={useReading("GET /api/notice", {}, LIVE_MS)}>
    {(notice) => (
      <div class="columns">
        <Announcement of={notice} />
        <Maintenance of={notice} />
      </div>
    )}
  </Loaded>
);

const Shown = ({ text }: { text: Notice["reason"] }) =>
  text && (
    <blockquote>
      <p>{text.en}</p>
      {text.zh !== text.en && <p>{text.zh}</p>}
    </blockquote>
  );

const Announcement = ({ of: { announcement } }: { of: Notice }) => (
  <Card id="announcement" title={say("announcement")}>
    <p class="meaning">{say("announcementMeaning")}</p>
    <Shown text={announcement} />
    <div class="buttons">
      <ActionButton
        id="announce"
        needs="moderator"
        look="main"
        title={say("announce")}
        fields={[
          { name: "text", label: say("text"), value: announcement?.en },
          { name: "zh", label: say("inChinese"), isOptional: true },
          {
            name: "minutes",
            label: say("showFor"),
            value: "1440",
            choices: [
              ["60", say("anHour")],
              ["1440", say("aDay")],
              ["10080", say("aWeek")],
              ["", say("untilTakenDown")],
            ],
          },
        ]}
        send={({ key, reason, typed }) =>
          call("POST /api/announcement", {
            key,
            body: {
              reason,
              en: typed("text"),
              zh: typed("zh"),
              minutes: Number(typed("minutes")) || null,
            },
          })
        }
      />
      {announcement && (
        <ActionButton
          id="take-down"
          needs="moderator"
          title={say("takeDown")}
          send={({ key, reason }) => call("POST /api/announcement", { key, body: { reason } })}
        />
      )}
    </div>
  </Card>
);

const Maintenance = ({ of: { draining, reason: told, live_tables } }: { of: Notice }) => (
  <Card
    id="maintenance"
    title={say("maintenance")}
    tools={draining && <Badge tone="warn">{say("stillPlaying", { count: live_tables })}</Badge>}
  >
    <p class="meaning">{say("drainMeaning")}</p>
    <Shown text={told} />
    {draining ? (
      <ActionButton
        id="resume"
        needs="admin"
        look="main"
        title={say("resume")}
        send={({ key, reason }) => call("POST /api/resume", { key, body: { reason } })}
      />
    ) : (
      <ActionButton
        id="drain"
        needs="admin"
        isGrave
        title={say("drain")}
        reason={say("drainReason")}
        fields={[{ name: "zh", label: say("inChinese"), isOptional: true }]}
        send={({ key, reason, typed }) =>
          call("POST /api/drain", { key, body: { reason, zh: typed("zh") } })
        }
      />
    )}
  </Card>
);
