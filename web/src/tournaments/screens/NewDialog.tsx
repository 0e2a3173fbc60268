// Making a tournament. Every field has a value already, so one tap is enough.

import { type Signal, useSignal } from "@preact/signals";
import { dotted } from "../../language/figures";
import { sayProblem } from "../../language/problems";
import { roomName, rooms } from "../../rooms/rooms";
import { player } from "../../session/player";
import { Dialog } from "../../shell/Dialog";
import { problem } from "../../shell/messages";
import { Button } from "../../ui/buttons";
import { Checkbox, Field, Form } from "../../ui/forms";
import { Note } from "../../ui/Note";
import { serverTime } from "../clock";
import { create, isBusy } from "./actions";
import { MOST_ENTRANTS, sayDuration, Tabs } from "./parts";
import { say } from "./words";

const MINUTES_A_DEAL = 3;
const SCORINGS = ["chips", "duplicate"] as const;
/** A number is so many minutes from now. */
const STARTS = ["whenISay", 5, 10, 15, 30, 60, "atATime"] as const;
const SIZES = [MOST_ENTRANTS, 3, 6, 9, 12, 15, 18, 24, 30, 45, 60, 90, 150, 300];
const BREAKS = [10, 30, 60, 120, 300, 600, 1800];

const upTo = (most: number) => Array.from({ length: most }, (_, index) => index + 1);

export function NewDialog() {
  const name = useSignal(say("usualName", { name: player.value?.name ?? "" }));
  const room = useSignal(rooms.value[0]?.id ?? "");
  const scoring = useSignal<(typeof SCORINGS)[number]>("chips");
  const rounds = useSignal(4);
  const deals = useSignal(3);
  const start = useSignal<(typeof STARTS)[number]>("whenISay");
  const time = useSignal("");
  const size = useSignal(MOST_ENTRANTS);
  const pause = useSignal(30);
  const alsoJoins = useSignal(true);
  const minutes =
    rounds.value * deals.value * MINUTES_A_DEAL + ((rounds.value - 1) * pause.value) / 60;

  function send() {
    const when = start.value;
    const typedTime = when === "atATime" ? new Date(time.value).getTime() : null;
    if (Number.isNaN(typedTime)) {
      problem.value = "no_start";
      return;
    }
    const terms = {
      name: name.value,
      room: room.value,
      scoring: scoring.value,
      rounds: rounds.value,
      deals: deals.value,
      starts_at: typeof when === "number" ? serverTime() + when * 60_000 : typedTime,
      size: size.value,
      break_seconds: pause.value,
    };
    create(terms, alsoJoins.value);
  }
  return (
    <Dialog id="new-tournament" title={say("newTournament")}>
      <Form id="new-form" onSend={send}>
        <div id="new-fields">
          <div class="wide">
            <Field id="new-name" label={say("name")} typed={name} autocomplete="off" />
          </div>
          <div class="wide">
            <Tabs
              id="new-scoring"
              options={SCORINGS}
              chosen={scoring.value}
              words={(one) => say(`scoring_${one}`)}
              onChoose={(one) => {
                scoring.value = one;
              }}
            />
            <small>{say(`meaning_${scoring.value}`)}</small>
          </div>
          <Choice term="rounds" options={upTo(9)} chosen={rounds} />
          <Choice term="deals" options={upTo(6)} chosen={deals} />
          <Choice
            term="room"
            options={rooms.value.map(({ id }) => id)}
            chosen={room}
            words={roomName}
          />
          <Choice term="startTime" options={STARTS} chosen={start} words={sayStart} />
          {start.value === "atATime" && <TimeField typed={time} />}
          <Choice term="size" options={SIZES} chosen={size} words={saySize} />
          <Choice term="break" options={BREAKS} chosen={pause} words={sayDuration} />
          <small class="wide">
            {dotted(say("takesAbout", { count: Math.round(minutes) }), say("nothingAtStake"))}
          </small>
        </div>
        <Note id="new-error" role="alert" problem={sayProblem(problem.value)} />
        <div class="choices">
          <Checkbox
            id="new-joins"
            checked={alsoJoins.value}
            onChange={(checked) => {
              alsoJoins.value = checked;
            }}
          >
            {say("alsoJoin")}
          </Checkbox>
          <Button id="new-make" type="submit" look="gold" disabled={isBusy.value}>
            {say("make")}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

const sayStart = (start: (typeof STARTS)[number]) =>
  typeof start === "number" ? say("inTime", { time: sayDuration(start * 60) }) : say(start);

const saySize = (size: number) => (size === MOST_ENTRANTS ? say("anyNumber") : String(size));

function Choice<T extends string | number>(props: {
  term: "rounds" | "deals" | "room" | "startTime" | "size" | "break";
  options: readonly T[];
  chosen: Signal<T>;
  words?(option: T): string;
}) {
  const { term, options, chosen, words = String } = props;
  return (
    <div>
      <label for={`new-${term}`}>{say(term)}</label>
      <select
        id={`new-${term}`}
        onInput={({ currentTarget }) => {
          chosen.value = options[currentTarget.selectedIndex] ?? chosen.value;
        }}
      >
        {options.map((option) => (
          <option key={option} value={option} selected={option === chosen.value}>
            {words(option)}
          </option>
        ))}
      </select>
    </div>
  );
}

const TimeField = ({ typed }: { typed: Signal<string> }) => (
  <div class="wide">
    <label for="new-time">{say("dayAndTime")}</label>
    <input
      id="new-time"
      type="datetime-local"
      defaultValue={typed.peek()}
      onInput={({ currentTarget }) => {
        typed.value = currentTarget.value;
      }}
    />
  </div>
);
