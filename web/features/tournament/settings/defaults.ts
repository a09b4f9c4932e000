// A tournament's settings: what the server takes when one is left out.

import type { Scoring } from "../../../api";
import type { Game } from "../../../games/game";
import type { Format, Settings } from "../tournament";

export const isDuel = (game: Game): boolean => Math.max(...game.seats) === 2;

export const formatsOf = (game: Game): Format[] =>
  isDuel(game) ? ["swiss", "round_robin", "knockout", "double_knockout", "arena"] : ["swiss", "knockout", "arena"];

export const UNPLAYED = ["forfeit_win", "bye", "requested_bye", "no_show"] as const;

const DUELS: Scoring = { places: [[1, 0]], forfeit_win: 1, bye: 1, requested_bye: 0.5, no_show: 0 };
const RACES: Scoring = {
  places: [
    [5, 1],
    [5, 3, 1],
    [5, 3, 2, 1],
  ],
  forfeit_win: 5,
  bye: 3,
  requested_bye: 3,
  no_show: 0,
};

export const defaultSettings = (game: Game, format: Format = "swiss"): Settings => ({
  name: "",
  game: game.id,
  format,
  options: { mode: game.modes()[0]?.id },
  clock: game.clocks[0] ?? { per_move: 60 },
  rounds: 5,
  cycles: 1,
  best_of: 1,
  duration: 3600,
  starts_at: null,
  entry: "open",
  check_in: false,
  late_entry: true,
  byes: 1,
  pacing: "automatic",
  rest: format === "arena" ? 5 : 30,
  seating: 120,
  scoring: isDuel(game) ? DUELS : RACES,
  spectator_delay: 0,
  private: false,
  bots: false,
  commentary: false,
});
