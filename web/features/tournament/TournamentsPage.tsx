import { ErrorMessage } from "../../components/forms";
import { phrasebook } from "../../i18n";
import { useTitle } from "../../router";
import { names } from "./format";
import { isLive } from "./shapes";
import { TournamentList, useTournamentLists } from "./TournamentList";

const words = phrasebook({
  mine: ["Your tournaments", "Ваши турниры"],
  live: ["Now and soon", "Идут и скоро начнутся"],
  past: ["Finished", "Завершённые"],
  none: [
    "Nothing else is planned. Anyone with an account can run one.",
    "Других турниров нет. Провести свой может любой, у кого есть аккаунт.",
  ],
});

export function TournamentsPage() {
  const { mine, others, error } = useTournamentLists(100);
  useTitle(names.tournaments);
  return (
    <div class="stack reading">
      <div class="row spread">
        <h1>{names.tournaments}</h1>
        <a class="button primary" href="/t/new">
          {names.create}
        </a>
      </div>
      <ErrorMessage error={error} />
      <TournamentList title={words.mine} tournaments={mine} />
      <TournamentList title={words.live} tournaments={others?.filter(isLive)} empty={words.none} />
      <TournamentList title={words.past} tournaments={others?.filter((tournament) => !isLive(tournament))} />
    </div>
  );
}
