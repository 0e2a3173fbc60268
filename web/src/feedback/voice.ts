// Calls each move aloud, as players do at a table.

import { computed, signal } from "@preact/signals";
import { ranksMeant } from "../cards/cards";
import { classify, RANK_LETTERS } from "../cards/combinations";
import { sayKind, sayRank } from "../cards/sayings";
import { sayMove } from "../game/sayings";
import type { Cue } from "../game/shown";
import { kindAt, type Table } from "../game/table";
import { language } from "../language/language";
import { storedSwitch } from "../shell/storage";
import { isMuted } from "./sound";
import { say } from "./words";

const REGIONS = { en: "en-US", zh: "zh-CN" };

export const speaks = storedSwitch("voice", true);

/** Only those on the device: a remote voice would tell another site of the game. */
const voices = signal<SpeechSynthesisVoice[]>([]);

/** Android writes `zh_CN`. A Hong Kong voice speaks Cantonese. */
export const voice = computed(() => {
  const speaking = (tag: string) =>
    voices.value.filter(({ lang }) => lang.replace("_", "-").startsWith(tag) && !/HK/.test(lang));
  const regional = speaking(REGIONS[language.value]);
  return regional.find((one) => one.default) ?? regional[0] ?? speaking(language.value)[0];
});

export function watchVoices() {
  if (!("speechSynthesis" in window)) return;
  const listVoices = () => {
    voices.value = speechSynthesis.getVoices().filter((one) => one.localService);
  };
  // Safari before 16 has no `addEventListener` here.
  speechSynthesis.onvoiceschanged = listVoices;
  listVoices();
}

export function speak(cue: Cue, table: Table) {
  const words = callFor(cue, table);
  if (isMuted.value || !speaks.value || !voice.value || !words) return;
  // Quick moves must not queue up and be called late.
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(words);
  speechSynthesis.speak(Object.assign(utterance, { voice: voice.value, lang: voice.value.lang }));
}

function callFor(cue: Cue, table: Table): string {
  if (cue.type === "bid" || cue.type === "doubled") return sayMove(table, cue);
  if (cue.type === "said") return cue.isEmote ? "" : cue.words;
  if (cue.type === "passed") return say("callPass");
  if (cue.type === "landlord" && cue.wild) return say("callWild", { rank: spoken(cue.wild) });
  const play = cue.type === "played" && classify(ranksMeant(cue));
  if (!play) return "";
  const rank = spoken(RANK_LETTERS.charAt(play.low));
  if (play.kind === "single") return rank;
  if (play.kind === "pair" || play.kind === "trio") return say(`call_${play.kind}`, { rank });
  return sayKind(kindAt(table, cue));
}

const spoken = (rank: string) => say.ifKnown(`spoken_${rank}`) || sayRank(rank);
