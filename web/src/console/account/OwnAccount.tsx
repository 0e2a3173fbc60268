import { call, keepToken, useReading } from "../api";
import { ActionButton, type FieldSpec } from "../parts/Action";
import { Badge, Card, Heading, Loaded } from "../parts/parts";
import { session } from "../session";
import { say } from "./words";

const presentPassword = (): FieldSpec => ({
  name: "password",
  label: say("presentPassword"),
  fills: "current-password",
});

async function signOut() {
  await call("DELETE /api/sessions/current");
  keepToken(null);
}

export function OwnAccount() {
  const member = session.value;
  if (!member) return null;
  return (
    <>
      <Heading title={<bdi>{member.name}</bdi>}>
        <button id="sign-out" type="button" onClick={signOut}>
          {say("signOut")}
        </button>
      </Heading>
      <Card title={say("password")}>
        <p class="meaning">{say("passwordMeaning")}</p>
        <ActionButton
          needs="viewer"
          title={say("changePassword")}
          reason={null}
          fields={[
            presentPassword(),
            { name: "new", label: say("newPassword"), fills: "new-password" },
          ]}
          send={({ typed }) =>
            call("POST /api/me/password", {
              body: { password: typed("password"), new_password: typed("new") },
            })
          }
        />
      </Card>
      <Card
        title={say("secondStep")}
        tools={
          <Badge tone={member.second_step ? "good" : "plain"}>
            {say(member.second_step ? "on" : "off")}
          </Badge>
        }
      >
        <p class="meaning">{say("secondStepMeaning")}</p>
        {member.second_step ? (
          <ActionButton
            needs="viewer"
            title={say("turnOff")}
            reason={null}
            fields={[presentPassword()]}
            send={({ typed }) =>
              call("POST /api/me/second-step/remove", { body: { password: typed("password") } })
            }
          />
        ) : (
          <AddSecondStep />
        )}
      </Card>
    </>
  );
}

const AddSecondStep = () => (
  <Loaded of={useReading("GET /api/me/second-step")}>
    {({ secret, picture }) => (
      <ActionButton
        id="add-second-step"
        needs="viewer"
        title={say("turnOn")}
        reason={null}
        meaning={
          <>
            <p>{say("scan")}</p>
            <img class="qr" src={picture} alt="" />
            <code>{secret}</code>
          </>
        }
        fields={[
          { name: "code", label: say("appCode"), fills: "one-time-code" },
          presentPassword(),
        ]}
        send={({ typed }) =>
          call("POST /api/me/second-step", {
            body: { secret, code: typed("code"), password: typed("password") },
          })
        }
      />
    )}
  </Loaded>
);
