import { type AnalysisBoard, t } from "/kit.js";
import { sideNames } from "../format";
import type { Effect, View } from "../view";
import { EMPTY_BED, halfway, squaresIn } from "./positions";

export const analysisBoard: AnalysisBoard<View, Effect> = {
  start: EMPTY_BED,
  startLabel: () => t("boop.clearBed"),
  sides: sideNames,
  positionOf: (view) => (view.winning.length ? null : view.position),
  viewAfter: (view, moves) => ({ ...view, moves }),

  // Every question costs the server a search, so a placement is previewed only if it leaves a choice.
  async preview({ view, legal, to_act }, placement, tryAction) {
    const moves = legal.filter((move) => move.startsWith(placement));
    if (!moves[0] || !moves[1]) throw new Error("nothing to choose");
    const whole = await tryAction(moves[0]);
    const effects = whole.effects.filter(({ type }) => type !== "graduated");
    const choices = moves.map((move) => ({ move, squares: squaresIn(move).slice(1) }));
    return {
      view: { ...whole.view, position: halfway(view.position, effects) },
      effects: [...effects, { type: "choose_graduation", seat: to_act[0] ?? 0, choices }],
    };
  },
};
