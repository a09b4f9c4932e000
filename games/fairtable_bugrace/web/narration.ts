// A frame in words and sounds.

import { type Move, type Sound, t } from "/kit.js";
import { effectsOf, legSteps, type Pose, poseOf, type RaceFrame, stridesOf, type View } from "./view";

export const describe = ({ B, L1, L2, L3, R1, R2, R3 }: Pose): string =>
  t("bugrace.pose", { rear: B, front: B + 2, left: [L1, L2, L3].join(", "), right: [R1, R2, R3].join(", ") });

export function progressOf(view: View, seat: number): string {
  if (view.retired.includes(seat)) return t("bugrace.racer.retired");
  if (view.finished.includes(seat)) return t("bugrace.racer.finished");
  return t("bugrace.sectionsToGo", { sections: view.track + 1 - poseOf(view.bugs[seat]).B });
}

const stepsIn = (run: string) => t("bugrace.stepCount", { steps: legSteps(stridesOf(run)) });

const runsIn = ({ effects, view }: RaceFrame) =>
  effectsOf(effects, "ran").filter(({ seat }) => !view.retired.includes(seat));

export function moves(frame: RaceFrame): Move[] {
  const runs = runsIn(frame);
  if (!runs[0]) return [];
  const lines = runs.map(({ seat, action }) => ({
    seat,
    text: `${stepsIn(action)} · ${progressOf(frame.view, seat)}`,
  }));
  return [{ seat: null, text: t("bugrace.roundNumber", { round: runs[0].round }) }, ...lines];
}

export function announce(frame: RaceFrame, names: string[]): string {
  const { view, effects, you } = frame;
  const runs = runsIn(frame).map(({ seat, action }) =>
    t("bugrace.announceRun", { name: names[seat] ?? "", steps: stepsIn(action), standing: progressOf(view, seat) }),
  );
  if (runs.length)
    return [...runs, ...(view.phase === "over" ? [] : [`${t("bugrace.roundNumber", { round: view.round })}.`])].join(
      " ",
    );
  const [passed] = effectsOf(effects, "passed");
  if (passed) {
    const next = view.phase === "run" ? t("bugrace.planYourRun") : t("bugrace.keepOneCard");
    return t(`bugrace.passing.${passed.direction}`) + (you !== null && frame.to_act.includes(you) ? ` ${next}.` : "");
  }
  return effectsOf(effects, "chosen")
    .map(({ seat }) => t("bugrace.announceChosen", { name: names[seat] ?? "" }))
    .join(" ");
}

export function sound({ effects }: RaceFrame): Sound | null {
  if (effectsOf(effects, "finished").length) return "fanfare";
  if (effectsOf(effects, "ran").length) return "bump";
  return effectsOf(effects, "passed").length ? "move" : null;
}
