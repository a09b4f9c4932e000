// A round played again as if live. Whatever has not been reached is never handed to anything that draws.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Frame } from "../../api/shapes";
import type { Game } from "../../games/game";

/** One clock for all the boards of a round, in milliseconds from the start of each game. */
export interface Playback {
  running: boolean;
  elapsed(): number;
  set(elapsed: number, running: boolean): void;
}

const BETWEEN_MOVES = 1000;

export function usePlayback(): Playback {
  const [mark, setMark] = useState({ elapsed: 0, at: Date.now(), running: true });
  return useMemo(
    () => ({
      running: mark.running,
      elapsed: () => mark.elapsed + (mark.running ? Date.now() - mark.at : 0),
      set: (elapsed, running) => setMark({ elapsed, running, at: Date.now() }),
    }),
    [mark],
  );
}

/** When each frame is due: at its own pace, but never faster than the eye can follow. */
function cuesOf(game: Game, film: Frame[]): number[] {
  const start = film.findIndex((frame) => frame.to_act.length > 0);
  let cue = 0;
  return film.map((frame, index) => {
    const before = film[index - 1];
    if (before && index > start) {
      const least = before.to_act.length ? game.duration(before) + BETWEEN_MOVES : 0;
      cue += Math.max(frame.at - before.at, least);
    }
    return cue;
  });
}

/** The frames that are due, and the lag for their clocks. With no `playback` that is all of them. */
export function usePlayed(game: Game, film: Frame[], playback: Playback | null, liveLag: number) {
  const [ticks, tick] = useState(0);
  const cues = useMemo(() => (playback ? cuesOf(game, film) : []), [film, playback === null]);
  const elapsed = playback?.elapsed() ?? 0;
  const due = playback ? cues.findLastIndex((cue) => cue <= elapsed) + 1 : film.length;
  const next = cues[due];
  useEffect(() => {
    if (!playback?.running || next === undefined) return;
    const timer = setTimeout(() => tick(ticks + 1), next - playback.elapsed());
    return () => clearTimeout(timer);
  }, [playback, next, ticks]);

  const frames = useMemo(() => film.slice(0, due), [film, due]);
  const lag = useMemo(() => {
    if (!playback) return liveLag;
    const shownAt = Date.now() - playback.elapsed() + (cues[due - 1] ?? 0);
    return playback.running ? Math.max(liveLag, shownAt - (film[due - 1]?.at ?? 0)) : null;
  }, [playback, due, liveLag]);
  return { frames, lag, skip: () => next !== undefined && playback?.set(next, playback.running) };
}
