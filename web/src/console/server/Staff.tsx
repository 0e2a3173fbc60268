import { dotted } from "../../language/figures";
import type { StaffMember, StaffPassword } from "../../server/generated/console";
import { call, useReading } from "../api";
import { ActionButton, type FieldSpec } from "../parts/Action";
import { Badge, Card, Lines, Loaded, Rows, sayAgo } from "../parts/parts";
import { ROLES, type Role, session } from "../session";
import { say } from "./words";

const roleField = (value: Role): FieldSpec => ({
  name: "role",
  label: say("role"),
  value,
  choices: ROLES.map((role) => [role, say(role)]),
});

const login = ({ name, password }: StaffPassword): [string, string][] => [
  [say("username"), name],
  [say("passwordOnce"), password],
];

const AddStaff = () => (
  <ActionButton
    id="add-staff"
    needs="admin"
    look="main"
    title={say("addStaff")}
    meaning={say("rolesMeaning")}
    fields={[{ name: "name", label: say("username") }, roleField("moderator")]}
    send={({ key, reason, typed }) =>
      call("POST /api/staff", {
        key,
        body: { reason, name: typed("name"), role: typed("role") as Role },
      })
    }
    shows={login}
  />
);

export const Staff = () => (
  <Card id="staff" title={say("staff")} tools={<AddStaff />}>
    <Loaded of={useReading("GET /api/staff")}>
      {({ staff }) => (
        <Rows of={staff} empty="">
          {(member) => <Member of={member} />}
        </Rows>
      )}
    </Loaded>
  </Card>
);

const Member = ({ of: { name: id, role, second_step, signed_in_at } }: { of: StaffMember }) => (
  <>
    <Lines
      under={dotted(
        say("signedIn", { when: signed_in_at ? sayAgo(signed_in_at) : say("never") }),
        second_step && say("hasSecondStep"),
      )}
    >
      <bdi>{id}</bdi> <Badge tone={role === "admin" ? "warn" : "plain"}>{say(role)}</Badge>
    </Lines>
    <div class="buttons">
      <ActionButton
        needs="admin"
        title={say("changeRole")}
        meaning={say("rolesMeaning")}
        fields={[roleField(role)]}
        send={({ key, reason, typed }) =>
          call("POST /api/staff/{id}/role", {
            id,
            key,
            body: { reason, role: typed("role") as Role },
          })
        }
      />
      {/* One's own reset would end the session before its password could be read. */}
      {id !== session.value?.name && (
        <ActionButton
          needs="admin"
          title={say("resetPassword")}
          meaning={say("staffResetMeaning", { name: id })}
          send={({ key, reason }) =>
            call("POST /api/staff/{id}/reset", { id, key, body: { reason } })
          }
          shows={login}
        />
      )}
      <ActionButton
        needs="admin"
        isGrave
        title={say("remove")}
        meaning={say("removeMeaning", { name: id })}
        send={({ key, reason }) =>
          call("POST /api/staff/{id}/remove", { id, key, body: { reason } })
        }
      />
    </div>
  </>
);
