import { t } from "/kit.js";
import type { Runner } from "../CloseUp";
import { after, legSteps, legsOf, type Stride } from "../view";

interface Props {
  runner: Runner;
  hand: string[];
  /** Null while the server is being asked. */
  strides: Stride[] | null;
  finishes?: boolean | undefined;
  /** Shown instead, in the same place, so that the buttons below stay put. */
  refusal?: string | null;
}

export function RunSummary({ runner: { start }, hand, strides, finishes, refusal }: Props) {
  return (
    <p class={`race-outcome ${refusal ? "refusal" : ""}`} aria-live="polite" aria-atomic="true">
      {refusal ??
        (strides &&
          t("bugrace.runSummary", {
            taken: legSteps(strides),
            most: hand.flatMap(legsOf).length,
            body: after(start, strides).B - start.B,
          }))}
      {!refusal && finishes && <strong> {t("bugrace.overFinishLine")}</strong>}
    </p>
  );
}
