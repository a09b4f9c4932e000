import { Alert, t } from "/kit.js";
import { effectsOf, type RaceFrame } from "./view";

/** What the clock did for the viewer, until they next choose for themselves. */
export function TimeOuts({ frame, history }: { frame: RaceFrame; history: RaceFrame[] }) {
  const { view, you } = frame;
  if (you === null || !view.time_outs) return null;
  const lastWith = (type: "chosen" | "timed_out") =>
    history.findLast(({ effects }) => effectsOf(effects, type).some(({ seat }) => seat === you));
  if (lastWith("timed_out")) return <Alert>{t("bugrace.timeOut.retired")}</Alert>;
  if (view.phase === "over" || view.retired.includes(you)) return null;
  const before = history[(lastWith("chosen")?.seq ?? 0) - 2];
  return (
    <Alert>
      {t(before?.view.phase === "run" ? "bugrace.timeOut.ran" : "bugrace.timeOut.kept")}{" "}
      <strong>{t(view.time_outs > 1 ? "bugrace.timeOut.lastWarning" : "bugrace.timeOut.warning")}</strong>
    </Alert>
  );
}
