import type { ListedTournament, YourBye } from "../../api";
import { gameNamed } from "../../games";
import { dotted, language, t, tIfKnown } from "../../i18n";
import { clockName, dateOf, titleOf } from "../../i18n/format";

export const formatNumber = (value: number): string =>
  value.toLocaleString(language(), { maximumFractionDigits: 2, useGrouping: false });

/** Halves as on a wall chart: 2½. */
export const formatScore = (points: number): string =>
  points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : formatNumber(points);

export { formatDuration } from "../../i18n/durations";

/** Why an entrant is out: one of the host's reasons, or a director's own words. */
export const formatWhy = (why: string | null): string => tIfKnown(`entrant.why.${why}`) ?? why ?? "";

/** Why a tournament is cancelled. The host words two reasons itself, and a log holds them in English. */
export function cancellationReason(why: string): string {
  if (why === "This week is skipped.") return t("series.weekSkipped");
  return why === "This evening never started." ? t("series.neverStarted") : why;
}

export const tournamentSummary = (tournament: ListedTournament): string =>
  dotted(
    titleOf(tournament.game),
    gameNamed(tournament.game)
      ?.modes()
      .find((mode) => mode.id === tournament.options.mode)?.name,
    tournament.stage_formats?.map((format) => t(`settings.choice.${format}`)).join(" → ") ||
      dotted(t(`settings.choice.${tournament.format}`), clockName(tournament.clock)),
    tournament.rated && t("common.rated"),
    t("common.playerCount", { count: tournament.entrants }),
    tournament.status === "entry" && tournament.starts_at && dateOf(tournament.starts_at),
  );

/** Only in a game that hides nothing is it safe to say that the seats take turns. */
export const duelSeatName = ({ game }: ListedTournament, seat: number): string =>
  gameNamed(game)?.hasHands === false
    ? t(seat ? "pairings.movesSecond" : "pairings.movesFirst")
    : t("hall.seatNumber", { number: seat + 1 });

export const byeHeadline = ({ round, kind }: YourBye): string => t(`entrant.bye.${kind}`, { round });
