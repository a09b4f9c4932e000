// Choices of graduation can overlap, so the player picks pieces until only one choice is left.

import type { Choice } from "./view";

export const containing = (choices: Choice[], picked: string[]): Choice[] =>
  choices.filter(({ squares }) => picked.every((square) => squares.includes(square)));

/** A piece that fits no choice together with those already picked starts afresh. */
export function pickedWith(choices: Choice[], picked: string[], square: string): string[] {
  const more = [...new Set([...picked, square])];
  return containing(choices, more).length ? more : [square];
}

/** The choice that picking `square` again would confirm. */
export function confirmedBy(choices: Choice[], picked: string[], square: string): Choice | undefined {
  if (!picked.length) return undefined;
  const left = containing(choices, picked);
  return left.find(({ squares }) => squares.includes(square) && (left.length === 1 || squares.length === 1));
}
