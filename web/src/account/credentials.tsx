// The dialogs that take a password. What is typed goes with the dialog, and never lingers.

import { type Signal, useSignal } from "@preact/signals";
import { sayProblem } from "../language/problems";
import { player } from "../session/player";
import { Dialog } from "../shell/Dialog";
import { problem } from "../shell/messages";
import { Button } from "../ui/buttons";
import { Checkbox, Field, Form } from "../ui/forms";
import { Note } from "../ui/Note";
import { addPassword, changePassword, deleteAccount, isBusy, resetCode, signIn } from "./account";
import { say } from "./words";

export function SignIn() {
  const [username, password] = [useSignal(""), useSignal("")];
  return (
    <Credentials
      task="sign_in"
      meaning={say(player.value ? "replaceGuestMeaning" : "sign_in_meaning")}
      username={username}
      present={{ label: say("password"), typed: password }}
      onSend={() => signIn(username.value, password.value)}
    />
  );
}

export function AddPassword() {
  const [username, password] = [useSignal(""), useSignal("")];
  return (
    <Credentials
      task="add_password"
      meaning={say("add_password_meaning")}
      username={username}
      wanted={{ label: say("password"), typed: password }}
      onSend={() => addPassword(username.value, password.value)}
    />
  );
}

export function ChangePassword() {
  const [present, wanted] = [useSignal(""), useSignal("")];
  const code = resetCode.value;
  return (
    <Credentials
      task="change_password"
      meaning={say(code ? "resetMeaning" : "change_password_meaning")}
      present={code ? undefined : { label: say("presentPassword"), typed: present }}
      wanted={{ label: say("newPassword"), typed: wanted }}
      onSend={() => changePassword(code ?? present.value, wanted.value)}
    />
  );
}

export function DeleteAccount() {
  const password = useSignal("");
  const code = resetCode.value;
  return (
    <Credentials
      task="delete"
      meaning={say("delete_meaning")}
      present={
        player.value?.username && !code ? { label: say("password"), typed: password } : undefined
      }
      onSend={() => deleteAccount(code ?? password.value)}
    />
  );
}

interface Password {
  label: string;
  typed: Signal<string>;
}

interface Props {
  task: "sign_in" | "add_password" | "change_password" | "delete";
  meaning: string;
  username?: Signal<string>;
  present?: Password;
  wanted?: Password;
  onSend(): unknown;
}

function Credentials({ task, meaning, username, present, wanted, onSend }: Props) {
  const isRevealed = useSignal(false);
  const secretly = { isExact: true, isHidden: !isRevealed.value };
  return (
    <Dialog id="credentials" title={say(`${task}_title`)}>
      <Note id="credentials-note" class="tagline" problem={sayProblem(problem.value)}>
        {meaning}
      </Note>
      <Form id="credentials-form" class="fields" onSend={onSend}>
        {username && (
          <Field
            id="username"
            label={say("username")}
            typed={username}
            autocomplete="username"
            isExact
          />
        )}
        {present && (
          <Field id="password" autocomplete="current-password" {...present} {...secretly} />
        )}
        {wanted && (
          <Field id="new-password" autocomplete="new-password" {...wanted} {...secretly} />
        )}
        {(present || wanted) && (
          <Checkbox
            id="reveal"
            checked={isRevealed.value}
            onChange={(checked) => {
              isRevealed.value = checked;
            }}
          >
            {say("showPassword")}
          </Checkbox>
        )}
        <Button id="credentials-submit" type="submit" look="gold" disabled={isBusy.value}>
          {say(`${task}_yes`)}
        </Button>
      </Form>
    </Dialog>
  );
}
