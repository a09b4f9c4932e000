import { LinkButton } from "../../components";
import { t } from "../../i18n";
import { Announcements } from "./Announcements";
import { EntrantStatus } from "./MyStatus";
import { useTableRedirect } from "./useTableRedirect";
import { useTournament } from "./useTournament";

/** At a tournament table that has ended: where one stands, and the way to the next. */
export function BetweenRounds({ id, match }: { id: string; match: string }) {
  const { tournament } = useTournament(id);
  useTableRedirect(tournament, match);
  return (
    <div class="card stack between">
      {tournament?.you?.entrant && (
        <EntrantStatus tournament={tournament} entrant={tournament.you.entrant} here={match} />
      )}
      {tournament && <Announcements tournament={tournament} />}
      <LinkButton label={t("tournament.backToTournament")} tone="primary" href={`/t/${id}`} />
    </div>
  );
}
