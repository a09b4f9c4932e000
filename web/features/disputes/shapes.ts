// What the gateway sends about disputes. Its OpenAPI schema explains each field.

import type { Frame, Player, Status } from "../../api";
import type { Named } from "../tournament/shapes";

export type Ground = "clock" | "deck" | "result" | "conduct" | "other";
export type Kind = "dismiss" | "resume" | "add_time" | "result" | "annul" | "replay";
export type Branch = "replay" | "stand";

export interface Proposal {
  kind: Kind;
  places?: number[] | null;
  seats?: number[] | null;
  seconds?: number | null;
  branch?: Branch | null;
}

export interface Step extends Omit<Proposal, "kind"> {
  type: "raised" | "stopped" | "taken" | "said" | "looked" | "ruled" | "appealed" | "lapsed";
  at: number;
  by: Player | null;
  text: string | null;
  seat: number | null;
  kind: Kind | null;
  next: string | null;
}

export interface ListedCase {
  id: string;
  match: string;
  game: string;
  tournament: string | null;
  round: number | null;
  players: (Player | null)[];
  claimant: Player;
  seq: number;
  ground: Ground;
  status: "open" | "ruled" | "appealed" | "closed";
  raised_at: number;
  clocks_stopped: boolean;
  arbiter: Player | null;
}

export interface Case extends ListedCase {
  steps: Step[];
  match_status: Status;
  lapses_at: number | null;
  not_stopped: "limit" | "no_arbiter" | null;
  may_rule: boolean;
  may_appeal: boolean;
  may_speak: boolean;
}

export interface Moment {
  seq: number;
  at: number;
  type: string;
  seat: number | null;
  by: string | null;
  why: string | null;
  took: number | null;
}

export interface Gap {
  kind: "disconnected" | "outage";
  seat: number | null;
  start: number;
  end: number | null;
}

export interface Evidence {
  seat: number | null;
  frames: Frame[];
  moments: Moment[];
  gaps: Gap[];
  findings: {
    whole: boolean;
    fault: { seq: number; why: string } | null;
    receipts: { seq: number | null; verdict: "holds" | "contradicts" | "not_genuine" | "other_match" }[];
  };
}

export interface Consequences {
  token: string;
  rated: boolean;
  later_rounds: number;
  dependents: { round: number; slot: string; match: string | null; running: boolean; entrants: Named[] }[];
  shifts: (Named & { rank: [number, number]; points: [number, number] })[];
  reopens: boolean;
}

export const waits = ({ status }: ListedCase): boolean => status === "open" || status === "appealed";
export const runs = (status: Status): boolean => status === "playing" || status === "paused";
export const decides = (kind: string): boolean => ["result", "annul", "replay"].includes(kind);
