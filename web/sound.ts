// Sounds are made on the spot, so there is nothing to download.

import type { Sound } from "./games";
import { getPreference, setPreference } from "./preferences";
import { createStore } from "./store";

export type SoundName = Sound | "start" | "hurry";

const NOTES: Record<SoundName, number[]> = {
  move: [330],
  bump: [330, 247],
  fanfare: [392, 494, 587, 784],
  start: [440, 660],
  hurry: [880, 880],
};

export const muted = createStore(getPreference("muted") === "yes");
let speaker: AudioContext | undefined;

export function switchSound(): void {
  muted.set(!muted.get());
  setPreference("muted", muted.get() ? "yes" : "no");
  playSound("move");
}

export function playSound(sound: SoundName): void {
  // Before the first touch a browser would hold the sounds back, and then play them all at once.
  if (muted.get() || navigator.userActivation?.hasBeenActive === false) return;
  speaker ??= new AudioContext();
  void speaker.resume();
  for (const [index, frequency] of NOTES[sound].entries()) {
    const start = speaker.currentTime + index * 0.1;
    const note = new OscillatorNode(speaker, { type: "triangle", frequency });
    const loudness = new GainNode(speaker, { gain: 0 });
    loudness.gain.setValueAtTime(0.18, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + 0.2);
    note.connect(loudness).connect(speaker.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}
