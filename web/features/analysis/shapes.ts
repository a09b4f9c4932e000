// What the analysis routes send. docs/reference/api.md explains each field.

import type { Effect, View } from "../../games/boop/view";

export interface Evaluation {
  seq: number;
  /** Each seat's share of first place. */
  chances: number[] | null;
}

export interface Remark {
  /** The frame in which the move was played. */
  seq: number;
  seat: number;
  kind: "missed_win" | "blunder";
  played: string;
  better: string;
}

export interface Review {
  points: Evaluation[];
  remarks: Remark[];
}

export interface Appraisal {
  view: View;
  effects: Effect[];
  legal: string[];
  to_act: number[];
  places: number[] | null;
  chances: number[] | null;
  best: string | null;
  win_in: number | null;
}
