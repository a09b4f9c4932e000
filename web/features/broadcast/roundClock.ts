// A round played again as if live. Whatever has not been reached is never handed to anything that draws.

import { useEffect, useMemo, useState } from "preact/hooks";
import { type Frame, isSlow } from "../../api";
import type { Game } from "../../games";
import { steadyNow } from "../../steadyClock";

/** One clock for all the boards of a round, in milliseconds from the start of each game. */
export interface RoundClock {
  running: boolean;
  elapsed(): number;
  set(elapsed: number, running: boolean): void;
}

const BETWEEN_MOVES = 1000;

export function useRoundClock(): RoundClock {
  const [mark, setMark] = useState({ elapsed: 0, at: steadyNow(), running: true });
  return useMemo(
    () => ({
      running: mark.running,
      elapsed: () => mark.elapsed + (mark.running ? steadyNow() - mark.at : 0),
      set: (elapsed, running) => setMark({ elapsed, running, at: steadyNow() }),
    }),
    [mark],
  );
}

/** When each frame is due: at its own pace, but never faster than the eye can follow. Nobody waits days for one. */
function dueTimes(game: Game, allFrames: Frame[]): number[] {
  const start = allFrames.findIndex((frame) => frame.to_act.length > 0);
  let cue = 0;
  return allFrames.map((frame, index) => {
    const before = allFrames[index - 1];
    if (before && index > start) {
      const least = before.to_act.length ? game.duration(before) + BETWEEN_MOVES : 0;
      cue += isSlow(frame.clock) ? least : Math.max(frame.at - before.at, least);
    }
    return cue;
  });
}

/** The frames that are due, and the lag for their clocks. With no `roundClock` that is all of them. */
export function useDueFrames(game: Game, allFrames: Frame[], roundClock: RoundClock | null, liveLag: number) {
  const [ticks, tick] = useState(0);
  const cues = useMemo(() => (roundClock ? dueTimes(game, allFrames) : []), [allFrames, roundClock === null]);
  const elapsed = roundClock?.elapsed() ?? 0;
  const due = roundClock ? cues.findLastIndex((cue) => cue <= elapsed) + 1 : allFrames.length;
  const next = cues[due];
  useEffect(() => {
    if (!roundClock?.running || next === undefined) return;
    const timer = setTimeout(() => tick(ticks + 1), next - roundClock.elapsed());
    return () => clearTimeout(timer);
  }, [roundClock, next, ticks]);

  const frames = useMemo(() => allFrames.slice(0, due), [allFrames, due]);
  const lag = useMemo(() => {
    if (!roundClock) return liveLag;
    const shownAt = steadyNow() - roundClock.elapsed() + (cues[due - 1] ?? 0);
    return roundClock.running ? Math.max(liveLag, shownAt - (allFrames[due - 1]?.at ?? 0)) : null;
  }, [roundClock, due, liveLag]);
  return { frames, lag, skip: () => next !== undefined && roundClock?.set(next, roundClock.running) };
}
