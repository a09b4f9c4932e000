// Words that several pages share: clocks, tables and results.

import type { Clock, Table } from "../api";
import { gameNamed, installedGames, isMissing } from "../games";
import { dotted, language, listed, t, tIfKnown } from ".";
import { formatDuration, HOUR } from "./durations";

export function clockName(clock: Clock | null): string {
  if (!clock) return t("common.noClock");
  if (clock.per_move) return t("common.perMove", { time: formatDuration(clock.per_move) });
  if (clock.initial && clock.initial >= HOUR)
    return [clock.initial, clock.increment].flatMap((part) => (part ? [formatDuration(part)] : [])).join(" + ");
  const minutes = ((clock.initial ?? 0) / 60).toLocaleString(language(), { maximumFractionDigits: 2 });
  return clock.increment ? `${minutes}+${clock.increment}` : formatDuration(clock.initial ?? 0);
}

export const titleOf = (game: string): string =>
  isMissing(game) ? t("common.notInstalled", { game }) : (gameNamed(game)?.title() ?? game);

/** For a filter. One that an address asks for is offered even if it is not installed, since its records stay. */
export function gameChoices(asked: string): [string, string][] {
  const names = new Set([...installedGames().map(({ id }) => id), asked].filter(Boolean));
  return [...names].map((name) => [name, titleOf(name)]);
}

export function settingsSummary(table: Table): string {
  const game = gameNamed(table.game);
  const modes = game?.modes() ?? [];
  return dotted(
    (modes.find((mode) => mode.id === table.options.mode) ?? modes[0])?.name,
    game?.seats.length !== 1 && t("common.playerCount", { count: table.players.length }),
    clockName(table.clock),
    table.rated && t("common.rated"),
    table.private && t("common.unlisted"),
    table.spectator_delay > 0 && t("common.spectatorDelay", { time: formatDuration(table.spectator_delay) }),
  );
}

export function resultText(places: number[] | null, names: string[], you: number | null): string {
  if (!places) return t("result.none");
  const winners = names.filter((_, seat) => places[seat] === 1);
  if (winners.length === names.length && names.length > 1) return t("result.draw");
  if (winners.length > 1) return t("result.sharedFirst", { names: listed(winners) });
  return you !== null && places[you] === 1 ? t("result.youWin") : t("result.winner", { name: winners[0] ?? "" });
}

/** The record calls it a resignation also when someone else made it; `removal` then says why. */
export function reasonOf(reason: string | null, removal?: string | null): string {
  if (reason === "resignation" && removal) return tIfKnown(`result.removal.${removal}`) ?? t("result.removal.other");
  if (reason === "ruling" && (removal === "idle" || removal === "closed_by_admin"))
    return t(`result.removal.${removal}`);
  return reason === "time" || reason === "resignation" || reason === "forfeit" || reason === "ruling"
    ? t(`result.reason.${reason}`)
    : "";
}

export const dateOf = (ms: number, withTime = true): string =>
  new Date(ms).toLocaleString(language(), { dateStyle: "medium", ...(withTime && { timeStyle: "short" }) });
