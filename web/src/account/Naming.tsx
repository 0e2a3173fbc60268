import { useSignal } from "@preact/signals";
import { invitation, isInvitationDead } from "../friends/invitation";
import { sayProblem } from "../language/problems";
import { Slot } from "../shell/feature";
import { news, problem } from "../shell/messages";
import { Screen } from "../shell/Screen";
import { isOnTop } from "../shell/views";
import { Button } from "../ui/buttons";
import { Cast } from "../ui/figure/Cast";
import { Field, Form } from "../ui/forms";
import { Note } from "../ui/Note";
import { isBusy, signInPanel, signUp } from "./account";
import { say } from "./words";

/** What a newcomer sees first. */
export function Naming() {
  const name = useSignal("");
  return (
    <Screen name="naming">
      <main id="naming" class="centred">
        <Cast />
        <h1>{say("title")}</h1>
        <Note
          id="welcome"
          class="tagline"
          problem={isInvitationDead.value ? say("deadInvitation") : ""}
        >
          {news.value?.say() ?? say(invitation.value ? "invited" : "tagline")}
        </Note>
        <Form id="name-form" onSend={() => signUp(name.value)}>
          <Field
            id="name"
            label={say("yourName")}
            typed={name}
            autocomplete="nickname"
            enterkeyhint="go"
            aria-describedby="name-error"
          />
          <Button id="enter" type="submit" look="gold" disabled={isBusy.value}>
            {say(invitation.value ? "acceptInvitation" : "enter")}
          </Button>
          <Note
            id="name-error"
            role="alert"
            problem={isOnTop("naming") ? sayProblem(problem.value) : ""}
          />
        </Form>
        <div class="choices">
          <Button id="sign-in-open" look="plain" onClick={signInPanel.open}>
            {say("haveAccount")}
          </Button>
          <Slot name="namingChoices" />
        </div>
      </main>
    </Screen>
  );
}
