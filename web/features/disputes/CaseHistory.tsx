import { useState } from "preact/hooks";
import { randomText } from "../../api/request";
import { type Fields, Form } from "../../components/forms";
import { phrasebook } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { namesOf, rulingSummary, terms } from "./format";
import { requiredText, StatementField } from "./StatementField";
import type { Case, Step } from "./shapes";

const steps = phrasebook({
  raised: ["Complaint", "Жалоба"],
  stopped: ["The clocks were stopped", "Часы остановлены"],
  taken: ["The case was taken up", "Дело принято к рассмотрению"],
  said: ["Statement", "Пояснение"],
  looked: ["A recorded look at a player's view", "Просмотр глазами игрока, внесён в запись"],
  ruled: ["Ruling", "Решение"],
  appealed: ["Appeal", "Апелляция"],
  lapsed: ["No arbiter came, so the clocks started again", "Арбитр не пришёл, часы снова идут"],
});

const words = phrasebook({
  title: ["The case so far", "Ход дела"],
  sealed: ["The words are hidden until the game ends.", "Текст скрыт до конца партии."],
  statement: ["Add a statement", "Добавить пояснение"],
  say: ["Add", "Добавить"],
  why: ["Why is the ruling wrong?", "Почему решение неверно?"],
  appeal: ["Appeal", "Обжаловать"],
  once: [
    "A case has one appeal. Someone who did not make the ruling hears it, and their word is final.",
    "Апелляция по делу одна. Её рассмотрит тот, кто не выносил решения, и его слово окончательно.",
  ],
});

export type Send = (route: string, body?: object) => Promise<void>;

export function CaseHistory({ dispute, send }: { dispute: Case; send: Send }) {
  const names = namesOf(dispute);
  const appeal = dispute.steps.findIndex(({ type }) => type === "appealed");
  function heading(step: Step, index: number): string {
    if (step.kind) return rulingSummary({ ...step, kind: step.kind }, names, appeal >= 0 && index > appeal);
    return step.type === "looked" && step.seat !== null ? `${steps.looked}: ${names[step.seat]}` : steps[step.type];
  }
  return (
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      <ol class="steps" aria-live="polite">
        {dispute.steps.map((step, index) => (
          <li key={index} data-type={step.type}>
            <b>{heading(step, index)}</b>
            <span class="faint">
              {step.by?.name && <bdi>{step.by.name} · </bdi>}
              {dateOf(step.at)}
            </span>
            {step.text ? (
              <p dir="auto">{step.text}</p>
            ) : (
              ["raised", "said", "appealed"].includes(step.type) && <p class="faint">{words.sealed}</p>
            )}
            {step.branch && <p>{terms[step.branch]}</p>}
            {step.next && <a href={`/m/${step.next}`}>{terms.toReplay}</a>}
          </li>
        ))}
      </ol>
      {dispute.may_speak && <StatementForm route="statements" label={words.statement} submit={words.say} send={send} />}
      {dispute.may_appeal && (
        <StatementForm route="appeal" label={words.why} submit={words.appeal} note={words.once} send={send} />
      )}
    </section>
  );
}

function StatementForm(props: { route: string; label: string; submit: string; note?: string; send: Send }) {
  // Sending again after a lost answer must not say it twice.
  const [key, setKey] = useState(randomText);
  async function speak(fields: Fields, form: HTMLFormElement) {
    await props.send(props.route, { text: requiredText(fields), key });
    setKey(randomText());
    form.reset();
  }
  return (
    <Form submit={props.submit} onSubmit={speak}>
      <StatementField label={props.label} />
      {props.note && <p class="faint">{props.note}</p>}
    </Form>
  );
}
