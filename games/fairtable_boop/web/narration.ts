// Effects put into words. They are told in the present tense, which needs no gender for the player.

import { listed, t } from "/kit.js";
import { capital, pieceName } from "./format";
import { type Effect, ofType } from "./view";

function sentence(effect: Effect): string {
  switch (effect.type) {
    case "booped":
      return t("boop.narration.booped", { piece: pieceName(effect), from: effect.from, to: effect.to });
    case "fell":
      return t("boop.narration.fell", { piece: pieceName(effect), from: effect.from });
    case "graduated":
      return t("boop.narration.graduated", { count: effect.squares.length, squares: listed(effect.squares) });
    case "won":
      return t(`boop.narration.won.${effect.by}`);
    case "choose_graduation":
      return t("boop.narration.willChoose");
    default:
      return "";
  }
}

const sentences = (effects: Effect[]): string[] => effects.map(sentence).map(capital).filter(Boolean);

/** All that follows from a placement. */
export const consequences = (effects: Effect[]): string =>
  sentences(effects).join(" ") || `${t("boop.narration.boopsNobody")}.`;

export function narrate(effects: Effect[], names: string[]): string {
  const opening = ofType(effects, "placed").map(({ seat, piece, square }) =>
    t("boop.narration.placed", { name: names[seat] ?? "", piece, square }),
  );
  return [...opening, ...sentences(effects)].join(" ");
}

/** The same in a few words. */
export function summary(effects: Effect[]): string {
  const [won] = ofType(effects, "won");
  if (won) return t(`boop.narration.won.${won.by}`);
  const fallen = ofType(effects, "fell").length;
  const booped = ofType(effects, "booped").length + fallen;
  const parts = [
    booped > 0 && t("boop.narration.boopedCount", { count: booped }),
    fallen > 0 && t("boop.narration.fallenCount", { count: fallen }),
    ...ofType(effects, "graduated").map(({ squares }) => t("boop.narration.graduateCount", { count: squares.length })),
    ...ofType(effects, "choose_graduation").map(() => t("boop.narration.youChoose")),
  ];
  return capital(parts.filter(Boolean).join(", ")) || t("boop.narration.boopsNobody");
}
