// A frame in words and sounds.

import type { Move, Sound } from "../game";
import { words } from "./format";
import { effectsOf, legSteps, type Pose, poseOf, type RaceFrame, stridesOf, type View } from "./view";

export const describe = ({ B, L1, L2, L3, R1, R2, R3 }: Pose): string =>
  words.pose(B, [L1, L2, L3].join(", "), [R1, R2, R3].join(", "));

export function progressOf(view: View, seat: number): string {
  if (view.retired.includes(seat)) return words.retired;
  if (view.finished.includes(seat)) return words.finished;
  return words.toGo(view.track + 1 - poseOf(view.bugs[seat]).B);
}

const stepsIn = (run: string) => words.stepCount(legSteps(stridesOf(run)));

const runsIn = ({ effects, view }: RaceFrame) =>
  effectsOf(effects, "ran").filter(({ seat }) => !view.retired.includes(seat));

export function moves(frame: RaceFrame): Move[] {
  const runs = runsIn(frame);
  if (!runs[0]) return [];
  const lines = runs.map(({ seat, action }) => ({
    seat,
    text: `${stepsIn(action)} · ${progressOf(frame.view, seat)}`,
  }));
  return [{ seat: null, text: words.round(runs[0].round) }, ...lines];
}

export function announce(frame: RaceFrame, names: string[]): string {
  const { view, effects, you } = frame;
  const runs = runsIn(frame).map(({ seat, action }) =>
    words.ran(names[seat] ?? "", stepsIn(action), progressOf(view, seat)),
  );
  if (runs.length) return [...runs, ...(view.phase === "over" ? [] : [`${words.round(view.round)}.`])].join(" ");
  const [passed] = effectsOf(effects, "passed");
  if (passed) {
    const next = view.phase === "run" ? words.planRun : words.keepOne;
    return words[passed.direction] + (you !== null && frame.to_act.includes(you) ? ` ${next}.` : "");
  }
  return effectsOf(effects, "chosen")
    .map(({ seat }) => words.hasChosen(names[seat] ?? ""))
    .join(" ");
}

export function sound({ effects }: RaceFrame): Sound | null {
  if (effectsOf(effects, "finished").length) return "fanfare";
  if (effectsOf(effects, "ran").length) return "bump";
  return effectsOf(effects, "passed").length ? "move" : null;
}
