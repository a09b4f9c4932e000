import { phrasebook } from "../../i18n";
import { Announcements } from "./Announcements";
import { Place } from "./MyStatus";
import { useSummons } from "./useTableRedirect";
import { useTournament } from "./useTournament";

const words = phrasebook({ back: ["Back to the tournament", "К турниру"] });

/** At a tournament table that has ended: where one stands, and the way to the next. */
export function Between({ tournament, match }: { tournament: string; match: string }) {
  const { event } = useTournament(tournament);
  useSummons(event, match);
  return (
    <div class="card stack between">
      {event?.you?.entrant && <Place event={event} entrant={event.you.entrant} here={match} />}
      {event && <Announcements event={event} />}
      <a class="button primary" href={`/t/${tournament}`}>
        {words.back}
      </a>
    </div>
  );
}
