import { useState } from "preact/hooks";
import { type Case, type CaseStep, randomText } from "../../api";
import { Card, type Fields, Form, requiredText, TextArea } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { namesOf, rulingSummary } from "./format";

export type Send = (route: string, body?: object) => Promise<void>;

export function CaseHistory({ dispute, send }: { dispute: Case; send: Send }) {
  const names = namesOf(dispute);
  const appeal = dispute.steps.findIndex(({ type }) => type === "appealed");
  function heading(step: CaseStep, index: number): string {
    if (step.kind) return rulingSummary({ ...step, kind: step.kind }, names, appeal >= 0 && index > appeal);
    return step.type === "looked" && step.seat !== null
      ? `${t("disputes.step.looked")}: ${names[step.seat]}`
      : t(`disputes.step.${step.type}`);
  }
  return (
    <Card title={t("disputes.history")}>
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
              ["raised", "said", "appealed"].includes(step.type) && <p class="faint">{t("disputes.textHidden")}</p>
            )}
            {step.branch && <p>{t(`ruling.branch.${step.branch}`)}</p>}
            {step.next && <a href={`/m/${step.next}`}>{t("disputes.toNewGame")}</a>}
          </li>
        ))}
      </ol>
      {dispute.may_speak && (
        <StatementForm route="statements" label={t("disputes.addStatement")} submit={t("disputes.add")} send={send} />
      )}
      {dispute.may_appeal && (
        <StatementForm
          route="appeal"
          label={t("disputes.appealReason")}
          submit={t("disputes.appeal")}
          note={t("disputes.appealNote")}
          send={send}
        />
      )}
    </Card>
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
      <TextArea label={props.label} />
      {props.note && <p class="faint">{props.note}</p>}
    </Form>
  );
}
