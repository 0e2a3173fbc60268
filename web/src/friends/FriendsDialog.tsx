// Getting to a friends' table: by starting one, or by its code.

import { useSignal } from "@preact/signals";
import { sayProblem } from "../language/problems";
import { MODES, rooms, sayTerms } from "../rooms/rooms";
import type { Mode, Room } from "../server/types";
import { Dialog } from "../shell/Dialog";
import { Slot } from "../shell/feature";
import { problem } from "../shell/messages";
import { Button } from "../ui/buttons";
import { Checkbox, Field, Form } from "../ui/forms";
import { Note } from "../ui/Note";
import { joinParty, openParty } from "./party";
import { say } from "./words";

export const FriendsDialog = () => (
  <Dialog id="friends" title={say("friends")}>
    <p class="tagline">{say("friendsMeaning")}</p>
    <NewTableForm />
    <CodeForm />
    <Note id="friends-error" role="alert" problem={sayProblem(problem.value)} />
  </Dialog>
);

function NewTableForm() {
  const games = MODES.flatMap((mode) => gamesIn(mode, rooms.value));
  const chosen = useSignal(0);
  const isSlow = useSignal(false);

  function start() {
    const game = games[chosen.value];
    if (game) openParty(game.room, game.mode, isSlow.value);
  }
  return (
    <Form id="party-form" class="fields" onSend={start}>
      <label for="party-room">{say("bidsToPlay")}</label>
      <select
        id="party-room"
        onInput={({ currentTarget }) => {
          chosen.value = currentTarget.selectedIndex;
        }}
      >
        {games.map(({ terms }) => (
          <option key={terms}>{terms}</option>
        ))}
      </select>
      <div class="choices">
        <Checkbox
          id="party-slow"
          checked={isSlow.value}
          onChange={(checked) => {
            isSlow.value = checked;
          }}
        >
          {say("slowClock")}
        </Checkbox>
        <Button type="submit" look="gold">
          {say("createTable")}
        </Button>
      </div>
    </Form>
  );
}

/** Each of a mode's stakes once, from a room of that mode where there is one. */
function gamesIn(mode: Mode, all: Room[]) {
  const own = all.filter((room) => room.mode === mode);
  const offered = mode !== "classic" || !own.length ? [...all, ...own] : own;
  const byTerms = new Map(offered.map((room) => [sayTerms(mode, room), room.id]));
  return [...byTerms].map(([terms, room]) => ({ terms, room, mode }));
}

function CodeForm() {
  const code = useSignal("");
  return (
    <Form id="code-form" class="fields" onSend={() => joinParty(code.value)}>
      <Field
        id="code"
        label={say("haveCode")}
        typed={code}
        maxLength={512}
        autocomplete="off"
        isExact
      />
      <div class="choices">
        <Button id="join-code" type="submit" look="blue">
          {say("joinTable")}
        </Button>
        <Slot name="codeChoices" code={code.value} />
      </div>
    </Form>
  );
}
