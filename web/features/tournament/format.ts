import type { ListedTournament, YourBye } from "../../api";
import { gameNamed } from "../../games";
import { dotted, language, t, tIfKnown } from "../../i18n";
import { clockName, dateOf, titleOf } from "../../i18n/format";

export const formatNumber = (value: number): string =>
  value.toLocaleString(language(), { maximumFractionDigits: 2, useGrouping: false });

/** Halves as on a wall chart: 2½. */
export const formatScore = (points: number): string =>
  points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : formatNumber(points);

export function formatDuration(seconds: number): string {
  const [unit, size] =
    seconds && seconds % 3600 === 0 ? ["hour", 3600] : seconds >= 60 ? ["minute", 60] : ["second", 1];
  return (seconds / size).toLocaleString(language(), { style: "unit", unit, maximumFractionDigits: 1 });
}

/** Why an entrant is out: one of the host's reasons, or a director's own words. */
export const formatWhy = (why: string | null): string => tIfKnown(`entrant.why.${why}`) ?? why ?? "";

export const tournamentSummary = (tournament: ListedTournament): string =>
  dotted(
    titleOf(tournament.game),
    gameNamed(tournament.game)
      ?.modes()
      .find((mode) => mode.id === tournament.options.mode)?.name,
    t(`settings.choice.${tournament.format}`),
    clockName(tournament.clock),
    tournament.rated && t("common.rated"),
    t("common.playerCount", { count: tournament.entrants }),
    tournament.status === "entry" && tournament.starts_at && dateOf(tournament.starts_at),
  );

export const byeHeadline = ({ round, kind }: YourBye): string => t(`entrant.bye.${kind}`, { round });
