import { dotted } from "../../language/figures";
import { call, useReading } from "../api";
import { ActionButton, wholeNumber } from "../parts/Action";
import { Card, Copy, Lines, Loaded, Rows, sayAgo } from "../parts/parts";
import { linkToGame, session } from "../session";
import { say } from "./words";

const linkTo = (code: string) => linkToGame(`invite=${code}`);

const Invite = () => (
  <ActionButton
    id="invite"
    needs="moderator"
    look="main"
    title={say("invite")}
    reason={say("forWhom")}
    fields={[
      { name: "uses", label: say("uses"), value: "1" },
      { name: "days", label: say("days"), value: "7" },
    ]}
    send={({ key, reason, typed }) =>
      call("POST /api/invitations", {
        key,
        body: { reason, uses: wholeNumber(typed("uses")), days: wholeNumber(typed("days")) },
      })
    }
    shows={({ code }) => [
      [say("link"), linkTo(code)],
      [say("code"), code],
    ]}
  />
);

export const Invitations = () => (
  <Card id="invitations" title={say("invitations")} tools={<Invite />}>
    {session.value?.signup === "open" && <p class="notice warn">{say("openToAll")}</p>}
    {!session.value?.public_url && <p class="meaning">{say("noPublicUrl")}</p>}
    <Loaded of={useReading("GET /api/invitations")}>
      {({ invitations }) => (
        <Rows of={invitations} empty={say("noInvitations")}>
          {({ id, code, uses, used, expires_at, by, reason }) => (
            <>
              <Lines
                under={dotted(
                  by,
                  say("used", { used, uses }),
                  say("expires", { when: sayAgo(expires_at) }),
                )}
              >
                {reason} {code && <code>{code}</code>}
              </Lines>
              <div class="buttons">
                {code && <Copy text={linkTo(code)} label={say("copyLink")} />}
                <ActionButton
                  needs="moderator"
                  isGrave
                  title={say("withdraw")}
                  meaning={say("withdrawMeaning")}
                  send={({ key, reason }) =>
                    call("POST /api/invitations/{id}/withdraw", { id, key, body: { reason } })
                  }
                />
              </div>
            </>
          )}
        </Rows>
      )}
    </Loaded>
  </Card>
);
