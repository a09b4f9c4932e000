// What the gateway sends about tournaments. Its OpenAPI schema explains each field.

import type { Clock, Player } from "../../api";

export type Format = "swiss" | "round_robin" | "knockout" | "double_knockout" | "arena";
export type Role = "director" | "arbiter" | "commentator";

export interface Scoring {
  places: number[][];
  forfeit_win: number;
  bye: number;
  requested_bye: number;
  no_show: number;
}

export interface Terms {
  name: string;
  game: string;
  format: Format;
  options: Record<string, unknown>;
  clock: Clock;
  rounds: number;
  cycles: number;
  best_of: number;
  duration: number;
  starts_at: number | null;
  entry: "open" | "invite";
  check_in: boolean;
  late_entry: boolean;
  byes: number;
  pacing: "automatic" | "manual";
  rest: number;
  seating: number;
  scoring: Scoring;
  spectator_delay: number;
  private: boolean;
  bots: boolean;
  commentary: boolean;
}

export interface Listed
  extends Pick<Terms, "name" | "game" | "format" | "options" | "clock" | "starts_at" | "private"> {
  id: string;
  status: "entry" | "running" | "finished" | "final" | "cancelled";
  rated: boolean;
  entrants: number;
  round: number;
}

export interface Named {
  number: number;
  name: string;
}

export interface Entrant extends Named {
  rating: number | null;
  player: string | null;
  status: "invited" | "entered" | "ready" | "withdrawn" | "disqualified";
  start_number: number | null;
  why: string | null;
  byes: number[];
  link: string | null;
}

export interface Tournament extends Listed, Terms {
  tag: string;
  seq: number;
  now: number;
  paused: boolean;
  open_to_entry: boolean;
  planned_rounds: number | null;
  next_round_at: number | null;
  ends_at: number | null;
  playing: number;
  drafted: boolean;
  staff: (Player & { role: Role; founder: boolean })[];
  announcements: { seq: number; at: number; by: Player; text: string }[];
  you: {
    role: Role | null;
    entrant: Entrant | null;
    table: { match: string; round: number; board: number } | null;
    rank: number | null;
    points: number | null;
    eliminated: boolean;
  } | null;
}

export interface Board {
  round: number;
  board: number;
  match: string | null;
  /** The match that this one replays. */
  replays: string | null;
  status: "draft" | "playing" | "over" | "annulled";
  seats: (Named & { before: number; place: number | null; points: number | null; absent: boolean })[];
}

export interface Round {
  round: number;
  draft: number | null;
  algorithm: string;
  seed: number;
  rematches: number;
  swaps: number;
  boards: Board[];
  byes: (Named & { kind: "pairing" | "requested"; points: number })[];
}

export interface Cell {
  round: number;
  kind: "played" | "playing" | "forfeit_win" | "no_show" | "annulled" | "pairing_bye" | "requested_bye" | "absent";
  opponents: number[];
  place: number | null;
  points: number;
  match: string | null;
}

export interface Standing extends Named {
  rank: number;
  player: string | null;
  rating: number | null;
  status: string;
  points: number;
  tiebreaks: number[];
  cells: Cell[];
}

export interface Standings {
  final: boolean;
  tiebreaks: string[];
  standings: Standing[];
}

export interface Term {
  round: number;
  opponent: Named | null;
  basis: "opponent" | "adjusted" | "dummy" | "result";
  score: number;
  value: number;
  cut: boolean;
}

export interface Working extends Named {
  rank: number;
  points: number;
  tiebreaks: { name: string; value: number; terms: Term[] }[];
}

export interface Tie {
  slot: string;
  side: "winners" | "losers" | "final";
  stage: number;
  decided: boolean;
  by_seed: boolean;
  contenders: { entrant: Named | null; seed: number | null; source: string | null; score: number; advances: boolean }[];
  matches: string[];
}

export interface Minute {
  seq: number;
  at: number;
  type: string;
  by: Player | null;
  data: Record<string, unknown>;
}

export interface Doubt {
  line: number | null;
  reason: string;
  params: Record<string, string>;
  detail: string;
}

export interface Roster {
  rows: { line: number; name: string; rating: number | null }[];
  doubts: Doubt[];
  skipped: Doubt[];
  columns: Record<string, string[]>;
}

export const isKnockout = ({ format }: { format: Format }): boolean => format.endsWith("knockout");
export const isLive = ({ status }: Listed): boolean => status === "entry" || status === "running";
/** Whoever leaves a bracket gives their ties away, and cannot return. */
export const isOneWay = (event: Listed): boolean => isKnockout(event) && event.status !== "entry";
/** A commentator is on the staff, and runs nothing. */
export const officiates = (event: Tournament): boolean => directs(event) || event.you?.role === "arbiter";
export const directs = (event: Tournament): boolean => event.you?.role === "director";
