// A tournament's settings, as the server declares them.

import { type Clock, isSlow } from "../../../api";
import { SETTINGS } from "../../../api/tournaments.generated";
import type { GameDescription } from "../../../games";
import { t } from "../../../i18n";
import { formatDuration } from "../format";
import { type Format, isOfDuels, type Settings, traits } from "../tournament";

export type SettingName = keyof typeof SETTINGS;
export type Changes = Partial<Settings>;

export const UNPLAYED = ["forfeit_win", "bye", "requested_bye", "no_show"] as const;

export const formatsOf = (game: GameDescription): Format[] =>
  SETTINGS.format.choices.filter((format) => format in game.info.formats);

/** Those that mean something in this format and this game. */
export const settingsOf = (tournament: Pick<Settings, "game" | "format" | "scoring">): SettingName[] =>
  (Object.keys(SETTINGS) as SettingName[]).filter((name) => {
    const [{ needs, duels }, can] = [SETTINGS[name], traits(tournament) as Record<string, unknown>];
    if (duels && !isOfDuels(tournament)) return false;
    return name !== "format" && (!needs || needs === can.length || can[needs] === true);
  });

export function formatAmount(name: SettingName, amount: number): string {
  if (name === "seating" && amount === FITTED) return t("settings.fittedToClock");
  if (name === "team_best" && !amount) return t("teams.asSmallest");
  if (name === "final_best_of" && !amount) return t("settings.asOtherTies");
  return SETTINGS[name].duration ? formatDuration(amount) : `${amount}`;
}

/** As a time to sit down, it leaves that to the server, which fits it to the clock. */
const FITTED = 0;

export function withClock({ clock: before }: Settings, clock: Clock): Changes {
  return isSlow(before) || isSlow(clock) ? { clock, seating: FITTED } : { clock };
}

export function asSent(changes: Changes): object {
  const sent = <Terms extends { seating?: number | null }>({ seating, ...rest }: Terms) =>
    seating === FITTED || seating === undefined ? rest : { ...rest, seating };
  return { ...sent(changes), ...(changes.stages && { stages: changes.stages.map(sent) }) };
}
