// Which stage is on, and which one a round belongs to. A tournament with no later stages is all stage 1.

import type { ListedTournament, Tournament } from "../../../api";
import { FORMATS } from "../../../api/tournaments.generated";

export type Staged = Pick<ListedTournament, "format" | "stage_formats" | "stage">;
export type Progress = Staged &
  Pick<Tournament, "status" | "round" | "stage_progress"> &
  Partial<Pick<Tournament, "cut">>;

export const stageCount = ({ stage_formats }: Staged): number => stage_formats?.length || 1;
export const presentStage = ({ stage }: Staged): number => stage ?? 1;
export const stageNumbers = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

export const stageFormat = (tournament: Staged, stage = presentStage(tournament)) =>
  tournament.stage_formats?.[stage - 1] ?? tournament.format;
export const stageTraits = (tournament: Staged, stage?: number) => FORMATS[stageFormat(tournament, stage)];
/** Only the last stage can be a knockout. */
export const lastTraits = (tournament: Staged) => stageTraits(tournament, stageCount(tournament));
export const hasArena = (tournament: Staged): boolean =>
  stageNumbers(stageCount(tournament)).some((stage) => !stageTraits(tournament, stage).in_rounds);

interface Place {
  stage: number;
  /** That stage's first round. */
  first: number;
  /** The round is one of a play-off after that stage. */
  playOff: boolean;
}

/** Of a published round, or of the next. */
export function placeOfRound(tournament: Progress, round: number): Place {
  const { cut, stage_progress } = tournament;
  const next = round > tournament.round;
  if (next && cut?.due && !cut.play_off) return { stage: cut.stage, first: round, playOff: false };
  const stage = stage_progress.findLast(({ first_round }) => first_round && first_round <= round);
  if (!stage?.first_round) return { stage: 1, first: 1, playOff: false };
  const playOff = next ? Boolean(cut?.due || stage.play_off_rounds) : round >= stage.first_round + stage.rounds;
  return { stage: stage.number, first: stage.first_round, playOff };
}

/** Whether people know it as a round. An arena's pairings have numbers too, but only its games are shown. */
export function isRound(tournament: Progress, round = tournament.round): boolean {
  const { stage, playOff } = placeOfRound(tournament, round);
  return playOff || stageTraits(tournament, stage).in_rounds;
}

/** The number that people know a round by: they do not count the pairings of an arena before it. */
export const shownRound = ({ stage_progress }: Pick<Tournament, "stage_progress">, round: number): number =>
  stage_progress
    .filter(
      ({ format, first_round, rounds }) => !FORMATS[format].in_rounds && first_round && first_round + rounds <= round,
    )
    .reduce((number, arena) => number - arena.rounds, round);

/** The published rounds, without an arena's pairings. */
export const roundsOf = (tournament: Progress): number[] =>
  stageNumbers(tournament.round).filter((round) => isRound(tournament, round));

/** The stage whose own table says most of how play stands, or 0 for that of the whole tournament. */
export const tableInPlay = (tournament: Progress): number =>
  tournament.status === "running" && presentStage(tournament) > 1 && !stageTraits(tournament).bracket
    ? presentStage(tournament)
    : 0;
