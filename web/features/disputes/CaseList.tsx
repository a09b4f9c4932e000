import type { Cases, ListedCase } from "../../api";
import { Badge, Card, LoadingOrError } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf, titleOf } from "../../i18n/format";
import { useGameNames } from "../tournament/labels";
import { waits } from "./case";
import { namesOf } from "./format";
import { useQueue } from "./queue";

export function CaseStatus({ dispute }: { dispute: ListedCase }) {
  const status = dispute.clocks_stopped ? "stopped" : dispute.status;
  return (
    <span class="row">
      {dispute.unread && <Badge status="unread" label={t("disputes.unread")} />}
      <Badge status={status} label={t(`disputes.status.${status}`)} />
    </span>
  );
}

export function CaseList({ cases }: Cases) {
  const games = useGameNames(cases.map(({ match, tournament }) => [match, tournament]));
  return (
    <ul class="case-list">
      {cases.map((dispute) => (
        <li key={dispute.id}>
          <a class="row spread" href={`/cases/${dispute.id}`}>
            <span>
              <b>
                <bdi>{namesOf(dispute).join(" – ")}</bdi>
              </b>
              <span class="faint">
                {dotted(
                  t(`disputes.ground.${dispute.ground}`),
                  titleOf(dispute.game),
                  games[dispute.match],
                  t("disputes.raisedBy", { name: dispute.claimant.name }),
                  dateOf(dispute.raised_at),
                  waits(dispute) && dispute.arbiter && t("disputes.takenBy", { name: dispute.arbiter.name }),
                )}
              </span>
            </span>
            <CaseStatus dispute={dispute} />
          </a>
        </li>
      ))}
    </ul>
  );
}

export function WaitingCases({ queue }: { queue: ReturnType<typeof useQueue> }) {
  return (
    <Card title={t("disputes.queueTitle")}>
      {queue.cases.length ? (
        <CaseList cases={queue.cases} />
      ) : queue.known ? (
        <p class="faint">{t("disputes.queueEmpty")}</p>
      ) : (
        <LoadingOrError error={queue.error} />
      )}
    </Card>
  );
}

/** Above every tab of a tournament, for its staff. */
export function ArbiterCalls({ tournament }: { tournament: string }) {
  const cases = useQueue().cases.filter((dispute) => dispute.tournament === tournament);
  return (
    <div role="status" class="arbiter-calls unprinted">
      {cases.length > 0 && (
        <section class="card stack" aria-label={t("disputes.arbiterCalled")}>
          <h2>
            {t("disputes.arbiterCalled")}: {cases.length}
          </h2>
          <CaseList cases={cases} />
        </section>
      )}
    </div>
  );
}
