import type { Round, Tournament } from "../../../api";
import { listed, t } from "../../../i18n";
import { stageTraits } from "../stages/progress";

const MOST_NAMED = 10;

/** Says why team-mates meet although they are kept apart. At larger tables some usually must, so only a draft says that. */
export function TeamMatesHint({ tournament, round }: { tournament: Tournament; round: Partial<Round> }) {
  const { team_mates: count, team_mates_avoidable: avoidable } = round;
  const duels = round.boards?.every((board) => board.seats.length === 2);
  if (!count || !(round.draft || avoidable || (duels && stageTraits(tournament, round.stage).free_pairing)))
    return null;
  const why = avoidable ? "teams.metByHand" : duels ? "teams.hadToMeet" : "teams.spreadEvenly";
  const together = (round.boards ?? []).filter(({ seats }) =>
    seats.some(({ team }, seat) => team && seats.slice(0, seat).some((other) => other.team === team)),
  );
  // A published round is counted by the teams of its time, and its seats show today's.
  const tables = round.draft && count <= MOST_NAMED ? together.map(({ table }) => `${table}`) : [];
  return (
    <p class="hint" role="status">
      {tables.length ? t("teams.matesMeetAt", { count, tables: listed(tables) }) : t("teams.matesMeet", { count })}{" "}
      {t(why)}
    </p>
  );
}
