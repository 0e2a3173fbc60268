// Every sound is made here from oscillators and noise; there are no audio files.

import { isBold } from "../game/sayings";
import type { Cue } from "../game/shown";
import { myScore, type Table } from "../game/table";
import { storedSwitch } from "../shell/storage";

// A pentatonic scale, in hertz.
const [DO, RE, MI, SOL, LA] = [523, 587, 659, 784, 880];

export const isMuted = storedSwitch("muted", false);

let audio: AudioContext | null = null;

/** Browsers allow sound only after a touch or a key, and phones suspend it again in sleep. */
export function unlockSound() {
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => {
      if (navigator.userActivation?.hasBeenActive === false) return;
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume();
    });
  }
}

export function playSound(cue: Cue, table: Table) {
  if (isMuted.value || audio?.state !== "running") return;
  switch (cue.type) {
    case "deal":
      for (let card = 0; card < 17; card++) noise(0.8 + card * 0.09, 0.04, 3500, 0.15);
      return;
    case "select":
      return noise(0, 0.03, 5000, 0.1);
    case "turn":
      return tune([SOL, DO * 2], 0.09);
    case "hurry":
      return tune([LA, LA, LA], 0.16);
    case "refused":
      return tone(0, 0.18, 190, 140);
    case "bid":
    case "doubled":
    case "passed":
      return isBold(cue) ? tune([MI, LA], 0.07) : tone(0, 0.12, 330, 260);
    case "said":
      return tone(0, 0.1, SOL, DO * 2);
    case "landlord":
      tune([DO, MI, SOL], 0.1);
      // The wild rank spins, and then comes clear.
      if (cue.wild) tune([LA, DO * 2, RE * 2, MI * 2, SOL * 2, LA * 2], 0.07, 0.4);
      return;
    case "played":
      playCards(cue.kind);
      if ([1, 2].includes(table.seats[cue.seat]?.cards_left ?? 0)) {
        tune([LA * 2, MI * 2, LA * 2, MI * 2], 0.11, 0.25);
      }
      return;
    case "finished": {
      if (cue.spring) tune([DO, RE, MI, SOL, LA, DO * 2, RE * 2, MI * 2], 0.06);
      const isGlad = (myScore(table, cue) ?? 1) > 0;
      return tune(isGlad ? [DO, MI, SOL, LA, DO * 2] : [MI, RE, DO, LA / 2], 0.15, 0.8);
    }
  }
}

function playCards(kind: string) {
  noise(0, 0.07, 2500, 0.35);
  if (kind === "rocket") tone(0, 0.45, 200, 1800);
  if (kind === "pure_bomb") tune([DO * 2, MI * 2, SOL * 2, DO * 4], 0.07);
  if (kind === "bomb") blast(0);
  if (kind === "pure_bomb" || kind === "rocket") blast(0.4);
  if (kind === "soft_bomb") {
    noise(0, 0.35, 900, 0.5);
    tone(0, 0.3, 420, 110);
  }
}

function blast(at: number) {
  noise(at, 0.9, 500, 0.9);
  tone(at, 0.6, 130, 35);
}

function tune(notes: number[], step: number, at = 0) {
  for (const [index, pitch] of notes.entries()) tone(at + index * step, step * 2.5, pitch, pitch);
}

function tone(at: number, seconds: number, from: number, to: number) {
  if (!audio) return;
  const source = new OscillatorNode(audio, { type: "triangle" });
  source.frequency.setValueAtTime(from, audio.currentTime + at);
  source.frequency.exponentialRampToValueAtTime(to, audio.currentTime + at + seconds);
  fade(source, source, at, seconds, 0.16);
}

function noise(at: number, seconds: number, cutoff: number, volume: number) {
  if (!audio) return;
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "lowpass", frequency: cutoff });
  fade(source, source.connect(filter), at, seconds, volume);
}

function fade(
  source: AudioScheduledSourceNode,
  output: AudioNode,
  at: number,
  seconds: number,
  volume: number,
) {
  const { context } = source;
  const start = context.currentTime + at;
  const level = new GainNode(context);
  level.gain.setValueAtTime(volume, start);
  level.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(level).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}
