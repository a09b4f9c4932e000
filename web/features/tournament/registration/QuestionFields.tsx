// The organiser's questions, as a player fills them in.

import { useEffect, useRef } from "preact/hooks";
import { type AskedName, type EntryForm, type Query, type Question, type Tournament, useQuery } from "../../../api";
import { Checkbox, Field, Select } from "../../../components";
import { t } from "../../../i18n";

export type Given = Record<string, string | boolean>;

const LONGEST_ANSWER = 300;

/** A route below the tournament's, fetched again only when the questions change. */
export function useWithQuestions<Answer>({ id, registration }: Tournament, route: string | null): Query<Answer> {
  const asked = useQuery<Answer>(route && `tournaments/${id}/${route}`);
  useQuestionsChange(registration.questions, asked.refresh);
  return asked;
}

export function useQuestionsChange(tag: string | null, refresh: () => void): void {
  const known = useRef(tag);
  useEffect(() => {
    if (known.current !== tag) refresh();
    known.current = tag;
  }, [tag]);
}

export const useQuestions = (tournament: Tournament): Query<EntryForm> => useWithQuestions(tournament, "questions");

/** What is sent: an answer to each question that is asked now. */
export const answersTo = (questions: Question[], given: Given): Given =>
  Object.fromEntries(questions.map(({ id, kind }) => [id, given[id] ?? (kind === "tick" ? false : "")]));

const marked = (label: string, required: boolean) =>
  t(required ? "registration.required" : "registration.optional", { label });

export function QuestionFields(props: { questions: Question[]; given: Given; onChange(given: Given): void }) {
  const { questions, given } = props;
  if (!questions.length) return null;
  return (
    <>
      {questions.map(({ id, kind, label, required, choices }) => {
        const onChange = (answer: string | boolean) => props.onChange({ ...given, [id]: answer });
        const shared = { label: marked(label, required), onChange };
        return kind === "tick" ? (
          <Checkbox key={id} {...shared} checked={given[id] === true} />
        ) : (
          <TextOrChoice key={id} {...shared} choices={choices} most={LONGEST_ANSWER} value={`${given[id] ?? ""}`} />
        );
      })}
      <p class="faint">{t("registration.answersArePrivate")}</p>
    </>
  );
}

export function NameChoice(props: {
  what: "team" | "category";
  asked: AskedName;
  value: string;
  onChange(name: string): void;
}) {
  const label = marked(t(`registration.your.${props.what}`), props.asked.required);
  return <TextOrChoice {...props} label={label} choices={props.asked.choices} most={64} />;
}

function TextOrChoice(props: {
  label: string;
  choices: string[];
  most: number;
  value: string;
  onChange(value: string): void;
}) {
  const { label, choices, value, onChange } = props;
  if (!choices.length)
    return (
      <Field
        label={label}
        value={value}
        maxLength={props.most}
        onInput={(typed) => onChange(typed.currentTarget.value)}
      />
    );
  // An answer stays, although the organiser has taken that choice away.
  const options = [...new Set(["", ...choices, value])].map((choice): [string, string] => [choice, choice || "—"]);
  return <Select label={label} options={options} value={value} onChange={onChange} />;
}
