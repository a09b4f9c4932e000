import { type Controls, type Frame, type Preview, useEffect, useMemo, useState } from "/kit.js";
import type { Effect, View } from "./view";

type Answer = Preview<View, Effect> | "asked" | "failed";

/** What `move` would do, once the server has said. Each frame has its own answers, so a late one is never shown. */
export function usePreview(
  frame: Frame<View, Effect>,
  controls: Controls<View, Effect> | null,
  move: string | null,
): Preview<View, Effect> | "failed" | null {
  const answers = useMemo(() => new Map<string, Answer>(), [frame.id, frame.seq]);
  const [, redraw] = useState({});

  useEffect(() => {
    if (!move || !controls) return;
    if (!answers.has(move)) {
      answers.set(move, "asked");
      controls
        .preview(move)
        .then((preview) => answers.set(move, preview.step === frame.step ? preview : "failed"))
        .catch(() => answers.set(move, "failed"))
        .then(() => redraw({}));
    }
    return () => {
      if (answers.get(move) === "failed") answers.delete(move);
    };
  }, [answers, move, !controls]);

  const answer = move ? answers.get(move) : undefined;
  return !answer || answer === "asked" ? null : answer;
}
