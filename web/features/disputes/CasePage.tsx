import { useEffect, useState } from "preact/hooks";
import { type Case, isTransient, me, requestWithRetry, useQuery } from "../../api";
import { ActionButton, Alert, LinkButton, PageStatus, ReconnectingBanner } from "../../components";
import { t } from "../../i18n";
import { titleOf } from "../../i18n/format";
import { useTitle } from "../../router";
import { Countdown } from "../tournament/Countdown";
import { useTableRedirect } from "../tournament/useTableRedirect";
import { useTournament } from "../tournament/useTournament";
import { ArbiterView } from "./ArbiterView";
import { CaseHistory, type Send } from "./CaseHistory";
import { CaseStatus } from "./CaseList";
import { runs, waits } from "./case";
import { namesOf } from "./format";
import { queue } from "./queue";

export function CasePage({ id }: { id: string }) {
  const { answer, error, refresh } = useQuery<Case>(`cases/${id}`, 2000);
  const [sent, setSent] = useState<Case>();
  // A poll's answer can be older than that of our own call.
  const dispute = sent && answer && sent.steps.length > answer.steps.length ? sent : answer;
  const send: Send = async (route, body) => {
    setSent(await requestWithRetry<Case>("POST", `cases/${id}/${route}`, body));
    refresh();
  };
  useEffect(() => {
    if (dispute && !dispute.may_rule) queue.set(queue.get().filter((waiting) => waiting.id !== id));
  }, [dispute?.may_rule]);
  useEffect(() => {
    // If the note is lost, the next poll finds the case unread and sends it again.
    if (answer?.unread && !document.hidden) send("read", { steps: answer.steps.length }).catch(() => {});
  }, [answer]);
  if (!dispute) return <PageStatus error={error} />;
  return (
    <>
      <ReconnectingBanner shown={isTransient(error)} />
      <CaseView dispute={dispute} send={send} />
    </>
  );
}

function CaseView({ dispute, send }: { dispute: Case; send: Send }) {
  const reader = me.use()?.id;
  const party = dispute.players.some((player) => player && player.id === reader);
  const playing = party && dispute.match_status === "playing";
  const title = namesOf(dispute).join(" – ");
  useTitle(playing && "●", title, t("common.disputes"));
  return (
    <div class={party ? "stack case reading" : "stack case"}>
      <div class="row spread">
        <div>
          <h1>
            <bdi>{title}</bdi>
          </h1>
          <p class="faint">
            <a href="/cases">{t("common.disputes")}</a> · {titleOf(dispute.game)} ·{" "}
            {t(`disputes.ground.${dispute.ground}`)} · {t("disputes.raisedBy", { name: dispute.claimant.name })}
          </p>
        </div>
        <div class="row">
          <CaseStatus dispute={dispute} />
          {dispute.may_rule && dispute.arbiter?.id !== reader && (
            <ActionButton label={t("disputes.takeCase")} tone="primary" run={() => send("take")} />
          )}
          <LinkButton label={t("disputes.toTable")} tone={playing ? "primary" : ""} href={`/m/${dispute.match}`} />
          {dispute.tournament && <LinkButton label={t("disputes.toTournament")} href={`/t/${dispute.tournament}`} />}
        </div>
      </div>
      {dispute.lapses_at && (
        <p class="hint">
          <Countdown label={t("disputes.clocksRestart")} to={dispute.lapses_at} />
        </p>
      )}
      {dispute.not_stopped && waits(dispute) && runs(dispute.match_status) && (
        <p class="hint">{t(`disputes.notStopped.${dispute.not_stopped}`)}</p>
      )}
      {playing && <Alert>{t("disputes.yourGameRunning")}</Alert>}
      {party && dispute.tournament && <TableRedirect tournament={dispute.tournament} match={dispute.match} />}
      {party ? <CaseHistory dispute={dispute} send={send} /> : <ArbiterView dispute={dispute} send={send} />}
    </div>
  );
}

/** Reading one's case must not cost the next round. */
function TableRedirect({ tournament, match }: { tournament: string; match: string }) {
  useTableRedirect(useTournament(tournament).tournament, match);
  return null;
}
