import { type Problem, tIfKnown } from "/kit.js";

/** Why the rules said no. */
export const explain = ({ reason, params }: Problem): string | null =>
  tIfKnown(`boop.error.${reason}`, { ...params, choices: params.choices?.replaceAll(" ", ", ") }) ?? null;
