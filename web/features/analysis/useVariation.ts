// The moves tried from one position, each with the server's appraisal of where it leads.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Frame, type OfGame, type PositionAnalysis, request } from "../../api";
import type { AnalysisBoard, Controls } from "../../games";

export type Step = OfGame<PositionAnalysis, unknown, unknown>;

export function useVariation(game: string, board: AnalysisBoard, start: string) {
  const [{ steps, at, forward }, setLine] = useState({ steps: [] as Step[], at: 0, forward: false });
  const [error, setError] = useState<unknown>();
  // An answer is dropped if the board has moved on since the question.
  const asked = useRef(0);
  const now = steps[at];
  const appraise = (position: string, ...moves: string[]) =>
    request<Step>("POST", "analysis", { game, position, moves });

  async function extend(kept: Step[], position: string, ...moves: string[]) {
    const question = ++asked.current;
    setError(undefined);
    try {
      const step = await appraise(position, ...moves);
      if (question === asked.current) setLine({ steps: [...kept, step], at: kept.length, forward: true });
    } catch (refusal) {
      if (question === asked.current) setError(refusal);
      throw refusal;
    }
  }

  const open = () => void extend([], start).catch(() => {});
  useEffect(open, []);

  function goTo(wanted: number) {
    if (!steps[wanted] || wanted === at) return;
    asked.current++;
    setError(undefined);
    setLine({ steps, at: wanted, forward: wanted === at + 1 });
  }

  const line = useMemo(() => steps.map((step, index) => frameOf(board, step, index)), [steps]);
  const frames = useMemo(() => line.slice(0, at + 1), [line, at]);
  const frame = frames.at(-1);
  // A game cannot go on from a won position, so this is then the one before.
  const position = frames.map(({ view }) => board.positionOf(view)).findLast(Boolean) ?? start;
  const controls: Controls<unknown, unknown> | null = frame?.legal.length
    ? {
        act: (move) => extend(steps.slice(0, at + 1), position, move),
        async preview(action) {
          const tryAction = (move: string) => appraise(position, move);
          const { view, effects } = await (board.preview?.(frame, action, tryAction) ?? tryAction(action));
          return { step: at, action: null, view, effects };
        },
      }
    : null;
  return { line, at, now, frames, position, forward, controls, error, goTo, open };
}

/** As much of a frame as a board reads. The viewer always sits in the mover's seat. */
function frameOf(board: AnalysisBoard, { view, effects, legal, to_act }: Step, step: number): Frame {
  const shown = board.viewAfter?.(view, step) ?? view;
  return { id: "analysis", seq: step + 1, step, view: shown, effects, legal, to_act, you: to_act[0] ?? null } as Frame;
}
