// Table talk: saying a set phrase, and showing for a moment what was said.

import { signal } from "@preact/signals";
import { cue, shownTable } from "../game/shown";
import type { Table } from "../game/table";
import { request } from "../server/link";
import type { Said } from "../server/types";
import { problem } from "../shell/messages";
import { storedSwitch } from "../shell/storage";
import { panel } from "../shell/views";
import { say } from "./words";

export type Phrase = Said["phrase"];

const EMOTES: Phrase[] = ["smile", "laugh", "wow", "cry"];
export const PHRASES: Phrase[] = [
  "hello",
  "good_luck",
  "well_played",
  "thanks",
  "sorry",
  "one_moment",
  "hurry_up",
  "good_game",
  ...EMOTES,
];

const BUBBLE_MS = 4000;
const REFUSALS: Record<string, string> = {
  rate_limited: "talking_too_fast",
  not_seated: "talk_is_over",
};

export const talkPanel = panel("talk");
export const hearsOthers = storedSwitch("talk", true);
/** One at most for each seat. */
const bubbles = signal<Said[]>([]);

export const isEmote = (phrase: Phrase) => EMOTES.includes(phrase);

export const phraseAt = (table: string, seat: number) =>
  bubbles.value.find((said) => said.table === table && said.seat === seat)?.phrase;

/** The server tells only the others, so the player's own bubble waits for its `ok`. */
export async function sayPhrase({ table, seat }: Table, phrase: Phrase) {
  if (seat === null) return;
  problem.value = null;
  const answer = await request({ type: "say", table, phrase });
  if (answer.type !== "error") {
    talkPanel.close();
    showBubble({ type: "said", table, seat, phrase });
  } else if (talkPanel.isOpen()) {
    problem.value = REFUSALS[answer.code] ?? answer.code;
  }
}

export function hear(said: Said) {
  const isRepeat = phraseAt(said.table, said.seat) === said.phrase;
  if (hearsOthers.value && PHRASES.includes(said.phrase) && !isRepeat) showBubble(said);
}

export function muteOthers(isMuted: boolean) {
  hearsOthers.value = !isMuted;
  bubbles.value = [];
}

function showBubble(said: Said) {
  const { table, seat, phrase } = said;
  if (shownTable.value?.table !== table) return;
  bubbles.value = [...bubbles.value.filter((other) => other.seat !== seat), said];
  cue({ type: "said", seat, words: say(`phrase_${phrase}`), isEmote: isEmote(phrase) }, table);
  setTimeout(() => {
    bubbles.value = bubbles.value.filter((other) => other !== said);
  }, BUBBLE_MS);
}
