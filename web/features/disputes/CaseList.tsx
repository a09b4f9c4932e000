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

export function CaseStatus({ dispute }: { dispute: ListedCase }) {
  return (
    <span class="badge" data-case={dispute.clocks_stopped ? "stopped" : dispute.status}>
      {statuses[dispute.clocks_stopped ? "stopped" : dispute.status]}
    </span>
  );
}

export function CaseList({ cases }: { cases: ListedCase[] }) {
  return (
    <ul class="docket">
      {cases.map((dispute) => (
        <li key={dispute.id}>
          <a href={`/cases/${dispute.id}`}>
            <span>
              <b>
                <bdi>{namesOf(dispute).join(" – ")}</bdi>
              </b>
              <span class="faint">
                {[
                  grounds[dispute.ground],
                  titleOf(dispute.game),
                  dispute.round && names.round(dispute.round),
                  dateOf(dispute.raised_at),
                  waits(dispute) && dispute.arbiter && words.taken(dispute.arbiter.name),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </span>
            <CaseStatus dispute={dispute} />
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Above every tab of a tournament, for its staff. */
export function ArbiterCalls({ tournament }: { tournament: string }) {
  const cases = useQueue(3000).cases.filter((dispute) => dispute.tournament === tournament);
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
