import { useEffect, useRef, useState } from "preact/hooks";
import { type Case, isTransient, me, onOurClock, requestWithRetry, useQuery } from "../../api";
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
import { namesOf, resetText, rulingSummary } from "./format";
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

/** The ruling that stands. It is also how an arbiter whose answer was lost learns that theirs was made. */
function Decision({ dispute, reader }: { dispute: Case; reader: string | undefined }) {
  const ruling = waits(dispute) ? undefined : dispute.steps.findLast(({ type }) => type === "ruled");
  const onAppeal = dispute.steps.filter(({ type }) => type === "ruled").length > 1;
  const shown = useRef<HTMLParagraphElement>(null);
  const own = Boolean(ruling && ruling.by?.id === reader);
  // The form that had the focus has gone, and it was far down the page.
  useEffect(() => void (own && shown.current?.focus()), [own]);
  if (!ruling?.kind) return null;
  return (
    <p class="ruling decision" role="status" tabIndex={-1} ref={shown}>
      <b>{own ? t("ruling.yoursIsMade") : t("ruling.rulingBy", { by: ruling.by?.name ?? "" })}.</b>{" "}
      <bdi>{rulingSummary({ ...ruling, kind: ruling.kind }, namesOf(dispute), onAppeal)}.</bdi>
    </p>
  );
}

function CaseView({ dispute, send }: { dispute: Case; send: Send }) {
  const reader = me.use()?.id;
  const party = dispute.players.some((player) => player && player.id === reader);
  const playing = party && dispute.match_status === "playing";
  const title = namesOf(dispute).join(" – ");
  useTitle(playing ? `● ${title}` : title, t("common.disputes"));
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
          <CaseStatus dispute={{ ...dispute, unread: false }} />
          {dispute.may_rule && dispute.arbiter?.id !== reader && (
            <ActionButton label={t("disputes.takeCase")} tone="primary" run={() => send("take")} />
          )}
          {dispute.may_rule && dispute.arbiter?.id === reader && dispute.clocks_stopped && (
            <ActionButton label={t("disputes.keepClocksStopped")} run={() => send("take")} />
          )}
          {dispute.may_withdraw && (
            <ActionButton
              label={t("disputes.withdraw")}
              warning={t(dispute.status === "appealed" ? "disputes.withdrawAppealNote" : "disputes.withdrawNote")}
              run={() => send("withdraw")}
            />
          )}
          <LinkButton label={t("disputes.toTable")} tone={playing ? "primary" : ""} href={`/m/${dispute.match}`} />
          {dispute.tournament && <LinkButton label={t("disputes.toTournament")} href={`/t/${dispute.tournament}`} />}
        </div>
      </div>
      <Decision dispute={dispute} reader={reader} />
      {dispute.signer && <p class="hint">{t("disputes.raisedLockedOut")}</p>}
      {dispute.resets?.map((reset) => (
        <p key={reset.at} class="hint">
          {resetText(reset)}
        </p>
      ))}
      {dispute.nobody_to_hear && <p class="hint">{t("disputes.nobodyToHear")}</p>}
      {!party && waits(dispute) && !dispute.may_rule && <p class="hint">{t("disputes.heardByAnother")}</p>}
      {dispute.lapses_at && (
        <p class="hint">
          <Countdown
            label={t(dispute.arbiter ? "disputes.clocksRestartUnlessRuled" : "disputes.clocksRestart")}
            to={onOurClock(dispute.lapses_at)}
          />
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
