// The moves tried from one position, each with the server's appraisal of where it leads.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type PositionAnalysis as Answer, type Frame, type OfGame, type Preview, request } from "../../../api";
import type { Controls } from "../../game";
import type { Effect, View } from "../view";
import { halfway, squaresIn } from "./positions";

export type PositionAnalysis = OfGame<Answer, View, Effect>;

const appraise = (position: string, ...moves: string[]) =>
  request<PositionAnalysis>("POST", "analysis", { game: "boop", position, moves });

export function useVariation(start: string) {
  const [{ steps, at, forward }, setLine] = useState({ steps: [] as PositionAnalysis[], at: 0, forward: false });
  const [error, setError] = useState<unknown>();
  // An answer is dropped if the board has moved on since the question.
  const asked = useRef(0);
  const now = steps[at];

  async function extend(kept: PositionAnalysis[], position: string, ...moves: string[]) {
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

  const frames = useMemo(() => steps.slice(0, at + 1).map(frameOf), [steps, at]);
  const controls: Controls<View, Effect> | null = now?.legal.length
    ? {
        act: (move) => extend(steps.slice(0, at + 1), now.view.position, move),
        preview: (placement) => choicesAfter(now, at, placement),
      }
    : null;
  return { steps, at, now, frames, forward, controls, error, goTo, open };
}

/** As much of a frame as a board reads. The viewer always sits in the mover's seat. */
function frameOf({ view, effects, legal, to_act }: PositionAnalysis, step: number): Frame<View, Effect> {
  const you = to_act[0] ?? null;
  const frame = { id: "analysis", seq: step + 1, step, view: { ...view, moves: step }, effects, legal, to_act, you };
  return frame as Frame<View, Effect>;
}

/** Every question costs the server a search, so a placement is previewed only if it leaves a choice. */
async function choicesAfter(now: PositionAnalysis, step: number, placement: string): Promise<Preview<View, Effect>> {
  const moves = now.legal.filter((move) => move.startsWith(placement));
  if (!moves[0] || !moves[1]) throw new Error("nothing to choose");
  const whole = await appraise(now.view.position, moves[0]);
  const effects = whole.effects.filter(({ type }) => type !== "graduated");
  const choices = moves.map((move) => ({ move, squares: squaresIn(move).slice(1) }));
  return {
    step,
    action: null,
    view: { ...whole.view, position: halfway(now.view.position, effects) },
    effects: [...effects, { type: "choose_graduation", seat: now.to_act[0] ?? 0, choices }],
  };
}
