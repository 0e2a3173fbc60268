import { isBusy, signUp } from "../account/account";
import { sayProblem } from "../language/problems";
import { player } from "../session/player";
import { stage } from "../session/session";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { linkTo } from "../shell/links";
import { problem } from "../shell/messages";
import { Button } from "../ui/buttons";
import { Field, Form } from "../ui/forms";
import { Note } from "../ui/Note";
import {
  askWhetherForMembers,
  invitationCode,
  invitationPanel,
  isForMembers,
  wantedName,
} from "./members";
import { say } from "./words";
import "./members.css";

const InvitationDialog = () => (
  <Dialog id="joining" title={say("forMembers")}>
    <Note id="joining-note" class="tagline" problem={sayProblem(problem.value)}>
      {say("meaning")}
    </Note>
    <Form id="joining-form" class="fields" onSend={() => signUp(wantedName.value)}>
      <Field
        id="joining-code"
        label={say("code")}
        typed={invitationCode}
        maxLength={512}
        autocomplete="off"
        isExact
      />
      <Button id="joining-enter" type="submit" look="gold" disabled={isBusy.value}>
        {say("join")}
      </Button>
    </Form>
  </Dialog>
);

const ForMembers = () =>
  isForMembers.value && (
    <small id="for-members">
      {say(invitationCode.value && !wantedName.value ? "invited" : "forMembers")}
    </small>
  );

export const members: Feature = {
  views: [{ ...invitationPanel, Dialog: InvitationDialog, while: () => stage.value === "naming" }],
  slots: { namingChoices: ForMembers },
  start() {
    askWhetherForMembers();
    player.subscribe((told) => {
      if (told) invitationCode.value = "";
    });
  },
  followLink(fragment) {
    const code = fragment.get("invite");
    if (code && !player.value) invitationCode.value = code;
  },
  pendingLink: () =>
    invitationCode.value && !invitationPanel.isOpen()
      ? linkTo("invite", invitationCode.value)
      : null,
};
