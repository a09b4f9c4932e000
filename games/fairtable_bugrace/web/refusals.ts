import { listed, type Problem, tIfKnown } from "/kit.js";
import { lettered } from "./format";

export function explain({ reason, params }: Pick<Problem, "reason" | "params">): string | null {
  const { part = "", leg = "", card = "", cards = "" } = params;
  const named = {
    ...params,
    part: lettered(part),
    leg: lettered(leg),
    card: lettered(card),
    cards: listed(lettered(cards).split(" ")),
  };
  return tIfKnown(`bugrace.error.${reason}`, named) ?? null;
}
