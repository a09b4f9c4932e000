import { Refusal } from "../../components/forms";
import { phrasebook } from "../../i18n";
import { useTitle } from "../../router";
import { names } from "./format";
import { isLive } from "./shapes";
import { Listing, useListings } from "./TournamentList";

const words = phrasebook({
  mine: ["Your tournaments", "Ваши турниры"],
  live: ["Now and soon", "Идут и скоро начнутся"],
  past: ["Finished", "Завершённые"],
  none: [
    "Nothing else is planned. Anyone with an account can run one.",
    "Других турниров нет. Провести свой может любой, у кого есть аккаунт.",
  ],
});

export function Tournaments() {
  const { mine, others, error } = useListings(100);
  useTitle(names.tournaments);
  return (
    <div class="stack reading">
      <div class="row spread">
        <h1>{names.tournaments}</h1>
        <a class="button primary" href="/t/new">
          {names.create}
        </a>
      </div>
      <Refusal error={error} />
      <Listing title={words.mine} events={mine} />
      <Listing title={words.live} events={others?.filter(isLive)} empty={words.none} />
      <Listing title={words.past} events={others?.filter((event) => !isLive(event))} />
    </div>
  );
}
