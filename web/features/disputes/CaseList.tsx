import { phrasebook } from "../../i18n";
import { dateOf, titleOf } from "../../i18n/format";
import { names } from "../tournament/format";
import { grounds, namesOf, statuses } from "./format";
import { useQueue } from "./queue";
import { type ListedCase, waits } from "./shapes";

const words = phrasebook({
  called: ["The arbiter is called", "Вызывают арбитра"],
  taken: [(name: string) => `with ${name}`, (name: string) => `ведёт ${name}`],
});

export function Standing({ heard }: { heard: ListedCase }) {
  return (
    <span class="badge" data-case={heard.clocks_stopped ? "stopped" : heard.status}>
      {statuses[heard.clocks_stopped ? "stopped" : heard.status]}
    </span>
  );
}

export function CaseList({ cases }: { cases: ListedCase[] }) {
  return (
    <ul class="docket">
      {cases.map((heard) => (
        <li key={heard.id}>
          <a href={`/cases/${heard.id}`}>
            <span>
              <b>
                <bdi>{namesOf(heard).join(" – ")}</bdi>
              </b>
              <span class="faint">
                {[
                  grounds[heard.ground],
                  titleOf(heard.game),
                  heard.round && names.round(heard.round),
                  dateOf(heard.raised_at),
                  waits(heard) && heard.arbiter && words.taken(heard.arbiter.name),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </span>
            <Standing heard={heard} />
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Above every tab of a tournament, for its staff. */
export function Calls({ tournament }: { tournament: string }) {
  const cases = useQueue(3000).cases.filter((heard) => heard.tournament === tournament);
  return (
    <div role="status" class="calls unprinted">
      {cases.length > 0 && (
        <section class="card stack" aria-label={words.called}>
          <h2>
            {words.called}: {cases.length}
          </h2>
          <CaseList cases={cases} />
        </section>
      )}
    </div>
  );
}
