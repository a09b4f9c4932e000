import { useState } from "preact/hooks";
import { type Answers, type AskedName, type EntryForm, Problem, type Question, randomText } from "../../../api";
import { ActionButton, Button, Card, Checkbox, Field, Form, LoadingOrError, RadioGroup } from "../../../components";
import { dotted, listed, t } from "../../../i18n";
import type { LiveTournament } from "../useTournament";
import { useQuestions } from "./QuestionFields";

const MOST = { questions: 10, label: 200, choices: 30, names: 200, choice: 64 };
const KINDS = ["text", "choice", "tick"] as const;
const NAMES = ["team", "category"] as const;

export function QuestionsEditor({ tournament, answers }: { tournament: LiveTournament; answers: Answers | undefined }) {
  const { answer: form, error } = useQuestions(tournament);
  const [editing, setEditing] = useState(false);
  if (!form) return <LoadingOrError error={error} />;
  const answered = new Set(answers?.rows.flatMap((row) => Object.keys(row.answers)));
  const asked = [
    ...NAMES.flatMap((what) => (form[what] ? [{ ...form[what], label: t(`registration.your.${what}`) }] : [])),
    ...form.questions,
  ];
  return (
    <Card title={t("registration.questions")} tone="unprinted">
      {editing ? (
        <Editor tournament={tournament} before={form} answered={answered} onDone={() => setEditing(false)} />
      ) : (
        <>
          {!asked.length && <p class="faint">{t("registration.noQuestions")}</p>}
          <ul class="entry-rules">
            {asked.map(({ label, required, choices }) => (
              <li key={label}>
                <bdi>{label}</bdi>{" "}
                <bdi class="faint">{dotted(required && t("common.required"), choices.join(" / "))}</bdi>
              </li>
            ))}
          </ul>
          <div class="row">
            <Button
              label={t(asked.length ? "registration.editQuestions" : "registration.addQuestions")}
              onClick={() => setEditing(true)}
            />
            {answers?.earlier.map((old) => (
              <ActionButton
                key={old.id}
                label={t("registration.erase")}
                prompt={t("registration.eraseAnswersTo", old)}
                warning={t("registration.eraseWarning", old)}
                run={() => tournament.send("questions", { ...form, erase: [old.id] }, "PUT")}
              />
            ))}
          </div>
        </>
      )}
    </Card>
  );
}

function Editor(props: { tournament: LiveTournament; before: EntryForm; answered: Set<string>; onDone(): void }) {
  const [form, setForm] = useState(props.before);
  const { questions } = form;
  const setQuestions = (changed: Question[]) => setForm({ ...form, questions: changed });
  const add = () =>
    setQuestions([...questions, { id: randomText(), label: "", kind: "text", required: false, choices: [] }]);
  const stays = (old: Question) => questions.some(({ label, kind }) => label.trim() === old.label && kind === old.kind);
  const retired = props.before.questions.filter((old) => props.answered.has(old.id) && !stays(old));

  async function save() {
    if (questions.some(({ label }) => !label.trim())) throw new Problem({ code: "empty_question" });
    const names = (asked: AskedName | null) => asked && { ...asked, choices: tidied(asked.choices, MOST.names) };
    const asked = questions.map((one) => ({
      ...one,
      choices: one.kind === "choice" ? tidied(one.choices, MOST.choices) : [],
    }));
    await props.tournament.send(
      "questions",
      { questions: asked, team: names(form.team), category: names(form.category) },
      "PUT",
    );
    props.onDone();
  }

  return (
    <Form submit={t("tournament.save")} onSubmit={save} onCancel={props.onDone}>
      {NAMES.map((what) => (
        <NameEditor
          key={what}
          what={what}
          asked={form[what]}
          onChange={(asked) => setForm({ ...form, [what]: asked })}
        />
      ))}
      {questions.map((question, at) => {
        const others = questions.filter((other) => other !== question);
        return (
          <QuestionEditor
            key={question.id}
            number={at + 1}
            question={question}
            onChange={(changes) =>
              setQuestions(questions.map((one) => (one === question ? { ...one, ...changes } : one)))
            }
            onMoveUp={() => setQuestions([...others.slice(0, at - 1), question, ...others.slice(at - 1)])}
            onRemove={() => setQuestions(others)}
          />
        );
      })}
      <div class="row">
        {questions.length < MOST.questions && <Button label={t("registration.addQuestion")} onClick={add} />}
        <span class="faint">{t("registration.questionLimits", { most: MOST.questions })}</span>
      </div>
      {retired.length > 0 && (
        <p class="hint">{t("registration.answersAreKept", { questions: listed(retired.map(({ label }) => label)) })}</p>
      )}
    </Form>
  );
}

function QuestionEditor(props: {
  number: number;
  question: Question;
  onChange(changes: Partial<Question>): void;
  onMoveUp(): void;
  onRemove(): void;
}) {
  const { number, question, onChange } = props;
  return (
    <div class="stack question">
      <Field
        label={t("registration.questionNumber", { number })}
        value={question.label}
        maxLength={MOST.label}
        onInput={(typed) => onChange({ label: typed.currentTarget.value })}
      />
      <RadioGroup
        label={t("registration.kind")}
        options={KINDS.map((kind) => [kind, t(`registration.kind.${kind}`)])}
        value={question.kind}
        onChange={(kind) => onChange({ kind })}
      />
      {question.kind === "choice" && (
        <Choices label={t("registration.choices")} choices={question.choices} onChange={onChange} />
      )}
      <div class="row">
        <Checkbox
          label={t(question.kind === "tick" ? "registration.mustTick" : "registration.mustAnswer")}
          checked={question.required}
          onChange={(required) => onChange({ required })}
        />
        {number > 1 && <Button label={t("registration.moveUp")} tone="quiet" onClick={props.onMoveUp} />}
        <Button label={t("registration.removeQuestion")} tone="quiet" onClick={props.onRemove} />
      </div>
    </div>
  );
}

function NameEditor(props: {
  what: (typeof NAMES)[number];
  asked: AskedName | null;
  onChange(asked: AskedName | null): void;
}) {
  const { what, asked, onChange } = props;
  return (
    <div class={asked ? "stack question" : ""}>
      <Checkbox
        label={t(`registration.ask.${what}`)}
        checked={asked !== null}
        onChange={(on) => onChange(on ? { required: false, choices: [] } : null)}
      />
      {asked && (
        <>
          <Choices
            label={t("registration.namesToChoose")}
            choices={asked.choices}
            onChange={(changes) => onChange({ ...asked, ...changes })}
          />
          <Checkbox
            label={t("registration.mustAnswer")}
            checked={asked.required}
            onChange={(required) => onChange({ ...asked, required })}
          />
        </>
      )}
    </div>
  );
}

function Choices(props: { label: string; choices: string[]; onChange(changes: { choices: string[] }): void }) {
  return (
    <label class="field">
      {props.label}
      <textarea
        rows={3}
        value={props.choices.join("\n")}
        onInput={(typed) => props.onChange({ choices: typed.currentTarget.value.split("\n") })}
      />
    </label>
  );
}

function tidied(lines: string[], most: number): string[] {
  const choices = lines.map((line) => line.trim()).filter(Boolean);
  if (choices.length > most || choices.some((choice) => [...choice].length > MOST.choice))
    throw new Problem({ code: "long_choices", params: { most: `${most}`, longest: `${MOST.choice}` } });
  return choices;
}
