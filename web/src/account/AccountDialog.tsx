import { useSignal } from "@preact/signals";
import { sayProblem } from "../language/problems";
import { player } from "../session/player";
import { Dialog } from "../shell/Dialog";
import { news, problem } from "../shell/messages";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/buttons";
import { Field, Form } from "../ui/forms";
import { Note } from "../ui/Note";
import {
  addPasswordPanel,
  askToSignOut,
  changePasswordPanel,
  deletePanel,
  editProfile,
  isBusy,
  resetCode,
  signInPanel,
} from "./account";
import { say } from "./words";

const FACES = [0, 1, 2, 3, 4, 5];

export function AccountDialog() {
  if (!player.value) return null;
  const { name, avatar = 0, username } = player.value;
  return (
    <Dialog id="account" title={say("account")}>
      <div id="looks">
        <Faces chosen={avatar} />
        <RenameForm present={name} />
      </div>
      <Note
        id="account-note"
        class="tagline"
        problem={sayProblem(problem.value) || (resetCode.value ? say("noPasswordYet") : "")}
      >
        {news.value?.say() ?? (username ? say("memberMeaning", { username }) : say("guestMeaning"))}
      </Note>
      <div class="choices">
        {username ? <MemberChoices /> : <GuestChoices />}
        <Button id="delete-open" look="plain" onClick={deletePanel.open}>
          {say("delete_title")}
        </Button>
      </div>
    </Dialog>
  );
}

const Faces = ({ chosen }: { chosen: number }) => (
  <div id="avatars" role="group" aria-label={say("avatars")}>
    {FACES.map((avatar) => (
      <button
        key={avatar}
        type="button"
        aria-label={say("avatar", { number: avatar + 1 })}
        aria-pressed={avatar === chosen}
        onClick={() => editProfile({ avatar })}
      >
        <Avatar of={{ avatar }} />
      </button>
    ))}
  </div>
);

function RenameForm({ present }: { present: string }) {
  const name = useSignal(present);
  return (
    <Form id="rename-form" onSend={() => editProfile({ name: name.value })}>
      <Field id="new-name" aria-label={say("yourName")} typed={name} autocomplete="nickname" />
      <Button id="rename" type="submit" look="blue" disabled={isBusy.value}>
        {say("save")}
      </Button>
    </Form>
  );
}

const GuestChoices = () => (
  <>
    <Button id="add-password" look="gold" onClick={addPasswordPanel.open}>
      {say("add_password_title")}
    </Button>
    <Button id="sign-in-instead" look="plain" onClick={signInPanel.open}>
      {say("haveAccount")}
    </Button>
  </>
);

const MemberChoices = () => (
  <>
    <Button id="change-password" look="gold" onClick={changePasswordPanel.open}>
      {say(resetCode.value ? "ask_sign_out_no" : "change_password_title")}
    </Button>
    <Button id="sign-out" look="green" onClick={askToSignOut}>
      {say("signOut")}
    </Button>
  </>
);
