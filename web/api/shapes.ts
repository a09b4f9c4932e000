// What the gateway sends. docs/reference/api.md explains each field.

export interface Player {
  id: string;
  name: string;
}

export type Clock = { initial: number; increment: number } | { per_move: number };
export type Status = "seating" | "playing" | "paused" | "over" | "abandoned";

export interface Table {
  id: string;
  game: string;
  status: Status;
  options: Record<string, unknown>;
  clock: Clock | null;
  private: boolean;
  rated: boolean;
  tournament: string | null;
  round: number | null;
  spectator_delay: number;
  players: (Player | null)[];
  reserved: (string | null)[] | null;
}

export interface ListedTable extends Table {
  created_at: number;
  creator: Player | null;
}

export interface Frame<View = unknown, Effect = unknown> extends Table {
  seq: number;
  at: number;
  cause: string;
  commitment: string | null;
  creator: string | null;
  seating_deadline: number | null;
  look: string | null;
  looks: (string | null)[];
  step: number;
  to_act: number[];
  you: number | null;
  legal: string[];
  view: View;
  effects: Effect[];
  clocks: number[] | null;
  places: number[] | null;
  reason: string | null;
  next: string | null;
  ruling: { kind: string; by: string; why: string; seats?: number[] | null } | null;
  complete: boolean;
}

export interface Preview<View = unknown, Effect = unknown> {
  step: number;
  action: string | null;
  view: View;
  effects: Effect[];
}

export interface Replay {
  frames: Frame[];
  sound: boolean;
  fault: { seq: number; why: string } | null;
  key: string | null;
}

export type Role = "admin" | "arbiter" | "organiser";

export interface Me extends Player {
  username: string | null;
  roles: Role[];
  temporary_password?: boolean;
}

export interface Profile extends Me {
  since: number;
  banned: boolean;
  closed: boolean;
  /** Who answers for a bot account. */
  owner: Player | null;
}

export interface PastMatch {
  id: string;
  game: string;
  players: Player[];
  places: number[] | null;
  reason: string;
  ended_at: number;
  private: boolean;
  rating_change: number | null;
}

export interface Rating {
  rating: number;
  deviation: number;
  games: number;
  provisional: boolean;
}

export interface RatingPoint {
  at: number;
  match: string | null;
  rating: number;
  change: number;
}

export interface GameRating extends Rating {
  game: string;
  history: RatingPoint[];
}

export interface Leader extends Player, Rating {
  rank: number;
}

export interface Ticket {
  status: "none" | "waiting" | "matched" | "missed";
  game: string | null;
  mode: string | null;
  clock: Clock | null;
  /** The unrated queue, in which bot accounts play too. */
  bots?: boolean;
  waiting: number;
  match: string | null;
}

/** The server said no, or could not be reached (`offline`). */
export class Problem extends Error {
  readonly code: string;
  readonly reason: string;
  readonly params: Record<string, string>;

  constructor(fields: { code?: string; detail?: string; reason?: string; params?: Record<string, string> }) {
    super(fields.detail);
    this.code = fields.code ?? "internal";
    this.reason = fields.reason ?? "";
    this.params = fields.params ?? {};
  }
}
