import { useEffect, useMemo, useState } from "preact/hooks";
import type { Frame } from "../../api";
import type { Game } from "../../games";

/** A place in a match's frames that can be stepped, scrubbed and played. */
export interface Playback {
  frames: Frame[];
  /** The frames up to the one that is shown. */
  history: Frame[];
  /** The `seq` of each frame worth stopping at; the last is the newest frame. */
  stops: number[];
  stop: number;
  seq: number;
  atEnd: boolean;
  /** We came here by a jump, so there is nothing to animate. */
  jumped: boolean;
  playing: boolean;
  goTo(stop: number): void;
  goToSeq(seq: number): void;
  play(on: boolean): void;
}

const MOVES = ["acted", "shuffled", "resigned", "timed_out"];
const BETWEEN_MOVES = 600;

/** `startAt` null means the newest frame, and to stay with it as more arrive. */
export function usePlayback(game: Game, frames: Frame[], startAt: number | null): Playback {
  const [{ held, jumped }, setPlace] = useState({ held: startAt, jumped: false });
  const [playing, setPlaying] = useState(false);
  const stops = useMemo(() => stopsIn(frames), [frames]);
  const last = stops.length - 1;
  const stopOf = (seq: number) => {
    const found = stops.findIndex((stop) => stop >= seq);
    return found < 0 ? last : found;
  };
  const stop = held === null ? last : stopOf(held);

  function move(wanted: number) {
    const to = Math.max(0, Math.min(last, wanted));
    setPlace({ held: to === last ? null : (stops[to] ?? null), jumped: to !== stop + 1 });
  }

  useEffect(() => {
    if (!jumped) return;
    // Only the jump itself goes unanimated, not the live move that comes next.
    setPlace((place) => ({ ...place, jumped: false }));
  }, [jumped]);

  const seq = stops[stop] ?? 1;
  const history = useMemo(() => frames.slice(0, seq), [frames, seq]);
  useEffect(() => {
    if (!playing) return;
    if (stop === last) return setPlaying(false);
    const frame = frames[seq - 1];
    const timer = setTimeout(() => move(stop + 1), (frame ? game.duration(frame) : 0) + BETWEEN_MOVES);
    return () => clearTimeout(timer);
  }, [playing, stop, last]);

  function goTo(wanted: number) {
    setPlaying(false);
    move(wanted);
  }

  return {
    frames,
    history,
    stops,
    stop,
    seq,
    atEnd: stop === last,
    jumped,
    playing,
    goTo,
    goToSeq: (wanted) => goTo(stopOf(wanted)),
    play(on) {
      if (on && stop === last) move(0);
      setPlaying(on);
    },
  };
}

function stopsIn(frames: Frame[]): number[] {
  const starts = (frame: Frame) => frame.cause === "seated" && frame.to_act.length > 0;
  const stops = frames.filter((frame) => MOVES.includes(frame.cause) || starts(frame)).map((frame) => frame.seq);
  // What follows the last move, such as the result, is shown with it.
  return [...stops.slice(0, -1), frames.length];
}
