// Shows a round's runs one step at a time, all bugs together.

import { useEffect, useRef, useState } from "/kit.js";
import { effectsOf, type RaceFrame } from "./view";

interface Moment {
  bug: string;
  card: string;
}

interface Walk {
  seq: number;
  /** By seat, beginning where the bug stood. */
  paths: Moment[][];
  beats: number;
  /** Milliseconds a step: long runs are walked faster. */
  pace: number;
}

function walkOf({ seq, effects }: RaceFrame): Walk | null {
  const paths: Moment[][] = [];
  let card = "";
  for (const effect of effects) {
    if (effect.type === "ran") paths[effect.seat] = [{ bug: effect.from, card: "" }];
    if (effect.type === "card_played") card = effect.card;
    if (effect.type === "stepped") paths[effect.seat]?.push({ bug: effect.bug, card });
  }
  if (!paths.length) return null;
  const beats = Math.max(...paths.map((path) => path.length));
  return { seq, paths, beats, pace: Math.min(320, Math.round(3400 / beats)) };
}

export function duration(frame: RaceFrame): number {
  const walk = walkOf(frame);
  if (walk) return walk.beats * walk.pace;
  return effectsOf(frame.effects, "passed").length ? 400 : 0;
}

/** Each bug's present moment, or null when they stand where the view says. Only a jump or newer runs cut a walk. */
export function useWalk(frame: RaceFrame, history: RaceFrame[], animate: boolean) {
  const state = useRef({ seen: frame.seq, walk: null as Walk | null, beat: 0 }).current;
  const [, redraw] = useState({});

  // Settled while rendering, so that the end of the walk never flashes before its start.
  if (frame.seq !== state.seen) {
    const onward = animate && frame.seq > state.seen;
    const fresh = onward ? history.filter(({ seq }) => seq > state.seen).map(walkOf) : [];
    const walk = fresh.findLast(Boolean) ?? null;
    if (walk || !onward) Object.assign(state, { walk, beat: 0 });
    state.seen = frame.seq;
  }

  const { walk, beat } = state;
  useEffect(() => {
    if (!walk) return;
    const timer = setInterval(() => {
      if (state.walk !== walk) return;
      state.beat += 1;
      if (state.beat >= walk.beats) state.walk = null;
      redraw({});
    }, walk.pace);
    return () => clearInterval(timer);
  }, [walk, state]);

  return walk && { pace: walk.pace, moments: walk.paths.map((path) => path[Math.min(beat, path.length - 1)]) };
}
