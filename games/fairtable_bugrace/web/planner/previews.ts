// Asking the server where a run, or the beginning of one, leads.

import { Problem, t, useEffect, useRef, useState } from "/kit.js";
import { explain } from "../refusals";
import { effectsOf, type Part, type RaceControls, type Stride, stridesOf } from "../view";

export interface RunPreview {
  strides: Stride[];
  /** The steps that the last card still allows. */
  open: Part[];
  unplayed: string[];
  finishes: boolean;
}

export async function previewRun(controls: RaceControls, seat: number, run: string): Promise<RunPreview> {
  const { effects, view } = await controls.preview(run);
  const [next] = effectsOf(effects, "next_steps");
  if (!next) throw new Problem({ code: "stale" });
  return {
    strides: stridesOf(next.run),
    open: next.steps,
    unplayed: next.unplayed,
    finishes: view.finished.includes(seat),
  };
}

export const explainPreviewError = (problem: unknown): string =>
  (problem instanceof Problem && explain(problem)) || t("bugrace.noAnswer");

const RETRY = 2000;

/** Answers are filed under their own run, so a late one is never shown for another. */
export function useRunPreview(controls: RaceControls | null, seat: number, run: string) {
  const known = useRef(new Map<string, RunPreview>()).current;
  const [failed, setFailed] = useState<{ run: string } | null>(null);
  const [, redraw] = useState({});

  useEffect(() => {
    if (!controls || known.has(run)) return;
    const ask = () =>
      previewRun(controls, seat, run).then(
        (answer) => {
          known.set(run, answer);
          redraw({});
        },
        () => {
          if (!wanted) return;
          setFailed({ run });
          retry = setTimeout(ask, RETRY);
        },
      );
    let wanted = true;
    let retry: number | undefined;
    ask();
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [run, controls !== null]);

  const answer = known.get(run) ?? null;
  return { answer, failed: !answer && failed?.run === run };
}
