// What staff can do to one player.

import { call, type ReplyOf } from "../api";
import { ActionButton, type FieldSpec, type Typed, wholeNumber } from "../parts/Action";
import { say } from "./words";

export type Shown = ReplyOf<"GET /api/players/{id}">;

export const banField = (): FieldSpec => ({
  name: "hours",
  label: say("banFor"),
  value: "24",
  choices: [
    ["1", say("anHour")],
    ["24", say("aDay")],
    ["168", say("aWeek")],
    ["720", say("aMonth")],
    ["", say("forGood")],
  ],
});

export const ban = (
  id: string,
  { key, reason, typed }: { key: string; reason: string; typed: Typed },
) =>
  call("POST /api/players/{id}/ban", {
    id,
    key,
    body: { reason, hours: Number(typed("hours")) || null },
  });

export function PlayerActions({ of: { id, name, username, banned, name_locked } }: { of: Shown }) {
  return (
    <>
      <ActionButton
        id="rename"
        needs="moderator"
        title={say("rename")}
        meaning={say("renameMeaning")}
        fields={[{ name: "name", label: say("newName"), value: name }]}
        send={({ key, reason, typed }) =>
          call("POST /api/players/{id}/rename", { id, key, body: { reason, name: typed("name") } })
        }
      />
      {name_locked && (
        <ActionButton
          id="free-name"
          needs="moderator"
          title={say("freeName")}
          meaning={say("freeNameMeaning")}
          send={({ key, reason }) =>
            call("POST /api/players/{id}/free-name", { id, key, body: { reason } })
          }
        />
      )}
      <ActionButton
        id="adjust"
        needs="admin"
        title={say("adjust")}
        meaning={say("adjustMeaning", { name })}
        fields={[{ name: "amount", label: say("chips") }]}
        send={({ key, reason, typed }) =>
          call("POST /api/players/{id}/adjust", {
            id,
            key,
            body: { reason, amount: wholeNumber(typed("amount")) },
          })
        }
      />
      <ActionButton
        id="reset-password"
        needs="admin"
        title={say("resetPassword")}
        meaning={say("resetMeaning", { name })}
        fields={username ? [] : [{ name: "username", label: say("guestsUsername") }]}
        send={({ key, reason, typed }) =>
          call("POST /api/players/{id}/reset-password", {
            id,
            key,
            body: { reason, username: typed("username") },
          })
        }
        shows={(reset) => [
          [say("username"), reset.username],
          [say("resetCode", { hours: reset.valid_hours }), reset.code],
        ]}
      />
      <ActionButton
        id="clear-rating"
        needs="admin"
        title={say("clearRating")}
        meaning={say("clearMeaning", { name })}
        send={({ key, reason }) =>
          call("POST /api/players/{id}/clear-rating", { id, key, body: { reason } })
        }
      />
      {banned && (
        <ActionButton
          id="unban"
          needs="moderator"
          title={say("unban")}
          send={({ key, reason }) =>
            call("POST /api/players/{id}/unban", { id, key, body: { reason } })
          }
        />
      )}
      <ActionButton
        id="ban"
        needs="moderator"
        isGrave
        title={say(banned ? "changeBan" : "ban")}
        meaning={say("banMeaning", { name })}
        fields={[banField()]}
        send={(given) => ban(id, given)}
      />
    </>
  );
}
