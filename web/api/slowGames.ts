import type { Call, Clock } from "./schema";

const SLOW_FROM = 3600;

/** Its players come and go, and are told of their turns. */
export const isSlow = (clock: Clock | null | undefined): boolean => (clock?.per_move ?? 0) >= SLOW_FROM;

export const SLOW_CLOCKS: Clock[] = [1, 3, 7].map((days) => ({ per_move: days * 86_400 }));

/** A turn, or a slow game's seat that is forfeited unless it is taken. The nearest deadline comes first. */
export const movesDue = (calls: Call[]): Call[] =>
  calls
    .filter((call) => call.kind === "your_turn" || (call.kind === "table_ready" && call.slow && !call.players.length))
    .sort((one, other) => (one.deadline ?? Number.MAX_VALUE) - (other.deadline ?? Number.MAX_VALUE));
