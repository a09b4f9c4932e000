// The settings of each stage, worked out from the terms that an organiser gives.

import type { StageTerms, Tournament } from "../../../api";
import type { Format, Settings } from "../tournament";
import { presentStage } from "./progress";

/** Every stage's settings in full. A stage has those of the one before it, but for the start. */
export function allStages<Given extends Settings>(settings: Given): Given[] {
  const all = [settings];
  for (const terms of settings.stages) all.push({ ...(all.at(-1) as Given), starts_at: null, ...terms });
  return all;
}

/** The tournament as it is in one stage. Its own `format`, `clock` and so on are always the first stage's. */
export const inStage = <Shown extends Tournament>(tournament: Shown, stage = presentStage(tournament)): Shown =>
  allStages(tournament)[stage - 1] ?? tournament;

/** The amendment that makes those changes to the present stage. */
export function toPresentStage(tournament: Tournament, changes: object = {}): object {
  const index = presentStage(tournament) - 2;
  if (index < 0) return changes;
  return { stages: tournament.stages.map((terms, at) => (at === index ? { ...terms, ...changes } : terms)) };
}

/** For a later stage, from those that suit the game. */
export const finalFormat = (formats: Format[]): Format => (formats.includes("knockout") ? "knockout" : "swiss");

/** What still holds of a stage when another game is chosen. */
export function forAnotherGame(terms: StageTerms, formats: Format[]): StageTerms {
  const { clock, seating, best_of, final_best_of, third_place, ...kept } = terms;
  return !kept.format || formats.includes(kept.format) ? kept : { ...kept, format: finalFormat(formats) };
}
