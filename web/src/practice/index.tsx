// Games with two bots, for no chips.

import type { Signal } from "@preact/signals";
import { isDaily, isPractice, type Table } from "../game/table";
import { MODES, rooms } from "../rooms/rooms";
import type { Feature } from "../shell/feature";
import { Button } from "../ui/buttons";
import { isStarting, LEVELS, level, mode, practise } from "./practice";
import { say } from "./words";
import "./practice.css";

function PracticeChoice() {
  // Any room can be practised in any mode, but one of that mode has the stakes made for it.
  const room = rooms.value.find((one) => one.mode === mode.value) ?? rooms.value[0];
  return (
    <div id="practice-choice">
      <Button
        id="practice"
        look="green"
        class="needs-link"
        disabled={isStarting.value || !room}
        onClick={() => room && practise(room.id, mode.value)}
      >
        {say("practice")}
      </Button>
      <Choice id="level" label={say("level")} options={LEVELS} chosen={level} />
      <Choice id="mode" label={say("practiceMode")} options={MODES} chosen={mode} />
    </div>
  );
}

function Choice<T extends string>(props: {
  id: "level" | "mode";
  label: string;
  options: readonly T[];
  chosen: Signal<T>;
}) {
  const { id, label, options, chosen } = props;
  return (
    <select
      id={id}
      class="button green"
      aria-label={label}
      title={label}
      onInput={({ currentTarget }) => {
        chosen.value = options[currentTarget.selectedIndex] ?? chosen.value;
      }}
    >
      {options.map((option) => (
        <option key={option} value={option} selected={option === chosen.value}>
          {say.ifKnown(`${id}_${option}`)}
        </option>
      ))}
    </select>
  );
}

const isPlain = (table: Table) => isPractice(table) && !isDaily(table);

const Kind = ({ table }: { table: Table }) =>
  isPlain(table) && <p id="game-kind">{say("practiceLabel")}</p>;

/** Start means another game of the same kind, so it never leads from practice to chips. */
function MorePractice({ table }: { table: Table }) {
  if (table.seat === null || !isPlain(table)) return null;
  return (
    <Button
      id="start"
      look="gold"
      class="needs-link"
      disabled={isStarting.value}
      onClick={() => practise(table.room, table.mode)}
    >
      {say("start")}
    </Button>
  );
}

export const practice: Feature = {
  slots: { lobbyChoices: PracticeChoice, gameKind: Kind, resultChoices: MorePractice },
};
