import { shownTable } from "../game/shown";
import type { Table } from "../game/table";
import { sayProblem } from "../language/problems";
import { Dialog } from "../shell/Dialog";
import type { Feature } from "../shell/feature";
import { problem } from "../shell/messages";
import { Tool } from "../ui/buttons";
import { classes } from "../ui/classes";
import { Checkbox } from "../ui/forms";
import icon from "../ui/icons/talk.svg";
import { Note } from "../ui/Note";
import {
  hear,
  hearsOthers,
  isEmote,
  muteOthers,
  PHRASES,
  type Phrase,
  phraseAt,
  sayPhrase,
  talkPanel,
} from "./talk";
import { say } from "./words";
import "./talk.css";

function Talk() {
  const table = shownTable.value;
  if (!table) return null;
  return (
    <Dialog id="talk" title={say("talk")}>
      {table.seat !== null && (
        <div id="phrases" class="needs-link" data-once>
          {PHRASES.map((phrase) => (
            <button
              key={phrase}
              type="button"
              class={classes(isEmote(phrase) && "with-emote")}
              data-phrase={phrase}
              onClick={() => sayPhrase(table, phrase)}
            >
              <PhraseShown phrase={phrase} />
            </button>
          ))}
        </div>
      )}
      <Note id="talk-note" class="tagline" problem={sayProblem(problem.value)}>
        {table.seat === null && say("onlyPlayersTalk")}
      </Note>
      <Checkbox id="talk-mute" checked={!hearsOthers.value} onChange={muteOthers}>
        {say("muteTalk")}
      </Checkbox>
    </Dialog>
  );
}

/** Emotes are pictures, since not every device has a font for them. */
function PhraseShown({ phrase }: { phrase: Phrase }) {
  const words = say(`phrase_${phrase}`);
  if (!isEmote(phrase)) return <>{words}</>;
  return <span class="emote" data-emote={phrase} role="img" aria-label={words} />;
}

function Bubble({ table, seat }: { table: Table; seat: number }) {
  const phrase = phraseAt(table.table, seat);
  if (!phrase) return null;
  return (
    <span class={classes("bubble", isEmote(phrase) && "with-emote")}>
      <PhraseShown phrase={phrase} />
    </span>
  );
}

const TalkButton = () => (
  <Tool id="talk-open" icon={icon} label={say("talk")} onClick={talkPanel.open} />
);

/** Only those who saw a game end are still there to hear. */
function LastWordButton({ table }: { table: Table }) {
  if (table.seat === null || table.seq === 0) return null;
  return (
    <Tool
      id="result-talk"
      class="corner"
      icon={icon}
      label={say("talk")}
      onClick={talkPanel.open}
    />
  );
}

export const talk: Feature = {
  views: [{ ...talkPanel, Dialog: Talk, while: () => shownTable.value !== null }],
  slots: {
    tableCorner: TalkButton,
    resultCorners: LastWordButton,
    seat: Bubble,
    resultRow: Bubble,
  },
  onFrame(frame) {
    if (frame.type === "said") hear(frame);
  },
};
