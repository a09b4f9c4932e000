// A tournament's settings, as the server declares them.

import { DEFAULTS, DUEL_SCORING, FORMATS, RACE_SCORING, SETTINGS } from "../../../api/tournaments.generated";
import type { Game } from "../../../games";
import { formatDuration } from "../format";
import { type Format, type Settings, traits } from "../tournament";

export type SettingName = keyof typeof SETTINGS;

export const UNPLAYED = ["forfeit_win", "bye", "requested_bye", "no_show"] as const;

export const isDuel = (game: Game): boolean => Math.max(...game.seats) === 2;

export const formatsOf = (game: Game): Format[] =>
  SETTINGS.format.choices.filter((format) => isDuel(game) || FORMATS[format].races);

/** Those that mean something in this format. */
export const settingsOf = (tournament: { format: Format }): SettingName[] =>
  (Object.keys(SETTINGS) as SettingName[]).filter((name) => {
    const [{ needs }, can] = [SETTINGS[name], traits(tournament) as Record<string, unknown>];
    return name !== "format" && (!needs || needs === can.length || can[needs] === true);
  });

export const formatAmount = (name: SettingName, amount: number): string =>
  SETTINGS[name].duration ? formatDuration(amount) : `${amount}`;

export const defaultSettings = (game: Game, format: Format = DEFAULTS.format): Settings => ({
  ...DEFAULTS,
  ...FORMATS[format].defaults,
  name: "",
  game: game.id,
  options: { mode: game.modes()[0]?.id },
  clock: game.clocks[0] ?? { per_move: 60 },
  scoring: isDuel(game) ? DUEL_SCORING : RACE_SCORING,
});
