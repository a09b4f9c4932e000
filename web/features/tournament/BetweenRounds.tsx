import { LinkButton } from "../../components";
import { t } from "../../i18n";
import { Announcements } from "./Announcements";
import { LostEntry, useLostEntry } from "./entryNotices";
import { HoldUp } from "./HoldUp";
import { EntrantStatus } from "./MyStatus";
import { TakenBack } from "./TakenBack";
import { useTableRedirect } from "./useTableRedirect";
import { useTournament } from "./useTournament";

/** At a tournament table that has ended: where one stands, and the way to the next. */
export function BetweenRounds({ id, match }: { id: string; match: string }) {
  const { tournament } = useTournament(id);
  useTableRedirect(tournament, match);
  const lost = useLostEntry(tournament);
  return (
    <div class="card stack between">
      {tournament?.you?.entrant && (
        <EntrantStatus tournament={tournament} entrant={tournament.you.entrant} here={match} />
      )}
      {tournament && lost > 0 && <LostEntry tournament={tournament} number={lost} />}
      {tournament && <HoldUp tournament={tournament} />}
      {tournament && <TakenBack tournament={tournament} />}
      {tournament && <Announcements tournament={tournament} />}
      <LinkButton label={t("tournament.backToTournament")} tone="primary" href={`/t/${id}`} />
    </div>
  );
}
