import { phrasebook } from "../../i18n";
import { Announcements } from "./Announcements";
import { EntrantStatus } from "./MyStatus";
import { useTableRedirect } from "./useTableRedirect";
import { useTournament } from "./useTournament";

const words = phrasebook({ back: ["Back to the tournament", "К турниру"] });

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
      <a class="button primary" href={`/t/${id}`}>
        {words.back}
      </a>
    </div>
  );
}
