import { useEffect, useState } from "preact/hooks";
import { insist, passing } from "../../api/request";
import { me } from "../../api/session";
import { useAnswer } from "../../api/useQuery";
import { Deed } from "../../components/ActionButton";
import { Notice } from "../../components/PageStatus";
import { phrasebook } from "../../i18n";
import { words as common, titleOf } from "../../i18n/format";
import { useTitle } from "../../router";
import { Countdown } from "../tournament/Countdown";
import { useSummons } from "../tournament/useTableRedirect";
import { useTournament } from "../tournament/useTournament";
import { Hearing } from "./ArbiterView";
import { type Send, Steps } from "./CaseHistory";
import { Standing } from "./CaseList";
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

export function Case({ id }: { id: string }) {
  const { answer, error, refresh } = useAnswer<Shape>(`cases/${id}`, 2000);
  const [sent, setSent] = useState<Shape>();
  // A poll's answer can be older than that of our own call.
  const heard = sent && answer && sent.steps.length > answer.steps.length ? sent : answer;
  const send: Send = async (route, body) => {
    setSent(await insist<Shape>("POST", `cases/${id}/${route}`, body));
    refresh();
  };
  useEffect(() => {
    if (heard && !heard.may_rule) queue.set(queue.get().filter((waiting) => waiting.id !== id));
  }, [heard?.may_rule]);
  if (!heard) return <Notice error={error} />;
  return (
    <>
      <div role="alert">{passing(error) && <p class="banner">{common.reconnecting}</p>}</div>
      <File heard={heard} send={send} />
    </>
  );
}

function File({ heard, send }: { heard: Shape; send: Send }) {
  const reader = me.use()?.id;
  const party = heard.players.some((player) => player && player.id === reader);
  const playing = party && heard.match_status === "playing";
  const title = namesOf(heard).join(" – ");
  useTitle(playing && "●", title, terms.cases);
  return (
    <div class={party ? "stack case reading" : "stack case"}>
      <div class="row spread">
        <div>
          <h1>
            <bdi>{title}</bdi>
          </h1>
          <p class="faint">
            <a href="/cases">{terms.cases}</a> · {titleOf(heard.game)} · {grounds[heard.ground]} ·{" "}
            {words.by(heard.claimant.name)}
          </p>
        </div>
        <div class="row">
          <Standing heard={heard} />
          {heard.may_rule && heard.arbiter?.id !== reader && (
            <Deed label={words.take} tone="primary" run={() => send("take")} />
          )}
          <a class={playing ? "button primary" : "button"} href={`/m/${heard.match}`}>
            {words.table}
          </a>
          {heard.tournament && (
            <a class="button" href={`/t/${heard.tournament}`}>
              {words.tournament}
            </a>
          )}
        </div>
      </div>
      {heard.lapses_at && (
        <p class="hint">
          <Countdown label={words.lapses} to={heard.lapses_at} />
        </p>
      )}
      {heard.not_stopped && waits(heard) && runs(heard.match_status) && (
        <p class="hint">{unstopped[heard.not_stopped]}</p>
      )}
      {playing && (
        <p class="refusal" role="alert">
          {words.running}
        </p>
      )}
      {party && heard.tournament && <OnCall tournament={heard.tournament} match={heard.match} />}
      {party ? <Steps heard={heard} send={send} /> : <Hearing heard={heard} send={send} />}
    </div>
  );
}

/** Reading one's case must not cost the next round. */
function OnCall({ tournament, match }: { tournament: string; match: string }) {
  useSummons(useTournament(tournament).event, match);
  return null;
}
