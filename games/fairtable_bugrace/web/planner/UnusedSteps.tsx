import { Button, Dialog, t } from "/kit.js";
import type { StepPlan } from "./useStepPlan";

/** Asks before a run that leaves steps untaken. */
export function UnusedSteps({ plan: { shortfall, planOn, submitAnyway } }: { plan: StepPlan }) {
  if (!shortfall) return null;
  const { taken, possible } = shortfall;
  return (
    <Dialog title={t("bugrace.unused.question")} onClose={planOn}>
      <p>{taken < possible ? t("bugrace.unused.legs", { taken, possible }) : t("bugrace.unused.body")}</p>
      <div class="row">
        <Button label={t("bugrace.unused.planOn")} tone="primary" onClick={planOn} />
        <Button label={t("bugrace.unused.runAnyway")} onClick={submitAnyway} />
      </div>
    </Dialog>
  );
}
