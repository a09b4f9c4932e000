import { useEffect, useState } from "preact/hooks";
import { isTransient, requestWithRetry } from "../../api/request";
import { me } from "../../api/session";
import { useQuery } from "../../api/useQuery";
import { ActionButton } from "../../components/ActionButton";
import { PageStatus } from "../../components/PageStatus";
import { phrasebook } from "../../i18n";
import { words as common, titleOf } from "../../i18n/format";
import { useTitle } from "../../router";
import { Countdown } from "../tournament/Countdown";
import { useTableRedirect } from "../tournament/useTableRedirect";
import { useTournament } from "../tournament/useTournament";
import { ArbiterView } from "./ArbiterView";
import { CaseHistory, type Send } from "./CaseHistory";
import { CaseStatus } from "./CaseList";
import { grounds, namesOf, terms, unstopped } from "./format";
import { queue } from "./queue";
import { runs, type Case as Shape, waits } from "./shapes";

const words = phrasebook({
  by: [(name: string) => `raised by ${name}`, (name: string) => `заявитель: ${name}`],
  table: ["To the table", "К столу"],
  tournament: ["To the tournament", "К турниру"],
  take: ["Take the case", "Взять дело"],
  lapses: ["Unless an arbiter takes the case, the clocks start", "Если арбитр не возьмёт дело, часы пойдут"],
  running: ["Your game is being played, and the clocks are running.", "Ваша партия идёт, часы не стоят."],
});

export function CasePage({ id }: { id: string }) {
  const { answer, error, refresh } = useQuery<Shape>(`cases/${id}`, 2000);
  const [sent, setSent] = useState<Shape>();
  // A poll's answer can be older than that of our own call.
  const dispute = sent && answer && sent.steps.length > answer.steps.length ? sent : answer;
  const send: Send = async (route, body) => {
    setSent(await requestWithRetry<Shape>("POST", `cases/${id}/${route}`, body));
    refresh();
  };
  useEffect(() => {
    if (dispute && !dispute.may_rule) queue.set(queue.get().filter((waiting) => waiting.id !== id));
  }, [dispute?.may_rule]);
  if (!dispute) return <PageStatus error={error} />;
  return (
    <>
      <div role="alert">{isTransient(error) && <p class="banner">{common.reconnecting}</p>}</div>
      <CaseView dispute={dispute} send={send} />
    </>
  );
}

function CaseView({ dispute, send }: { dispute: Shape; send: Send }) {
  const reader = me.use()?.id;
  const party = dispute.players.some((player) => player && player.id === reader);
  const playing = party && dispute.match_status === "playing";
  const title = namesOf(dispute).join(" – ");
  useTitle(playing && "●", title, terms.cases);
  return (
    <div class={party ? "stack case reading" : "stack case"}>
      <div class="row spread">
        <div>
          <h1>
            <bdi>{title}</bdi>
          </h1>
          <p class="faint">
            <a href="/cases">{terms.cases}</a> · {titleOf(dispute.game)} · {grounds[dispute.ground]} ·{" "}
            {words.by(dispute.claimant.name)}
          </p>
        </div>
        <div class="row">
          <CaseStatus dispute={dispute} />
          {dispute.may_rule && dispute.arbiter?.id !== reader && (
            <ActionButton label={words.take} tone="primary" run={() => send("take")} />
          )}
          <a class={playing ? "button primary" : "button"} href={`/m/${dispute.match}`}>
            {words.table}
          </a>
          {dispute.tournament && (
            <a class="button" href={`/t/${dispute.tournament}`}>
              {words.tournament}
            </a>
          )}
        </div>
      </div>
      {dispute.lapses_at && (
        <p class="hint">
          <Countdown label={words.lapses} to={dispute.lapses_at} />
        </p>
      )}
      {dispute.not_stopped && waits(dispute) && runs(dispute.match_status) && (
        <p class="hint">{unstopped[dispute.not_stopped]}</p>
      )}
      {playing && (
        <p class="refusal" role="alert">
          {words.running}
        </p>
      )}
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
