import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Problem } from "../api";
import type { Game } from "../games";
import { t } from "../i18n";
import { causeOf, explain } from "../i18n/refusals";
import { Button } from "./buttons";

/** Runs something that the server may refuse, one at a time, and keeps what went wrong. */
export function useAttempt() {
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError(undefined);
    await work().catch(setError);
    running.current = false;
    setBusy(false);
  }
  return { attempt, busy, error };
}

export function Alert({ children }: { children: ComponentChildren }) {
  return (
    <p class="refusal" role="alert">
      {children}
    </p>
  );
}

/** Where a person who has been refused can free some room, get more, or try elsewhere. */
const WAYS_OUT = {
  too_many_tables: ["/games", "lobby.yourGames"],
  too_many_cases: ["/cases", "disputes.yourCases"],
  too_many_tournaments: ["/t", "common.yourTournaments"],
  already_created: ["/t", "common.yourTournaments"],
  full_for_guests: ["/account", "common.signInForRoom"],
  guests_closed: ["/account", "common.signIn"],
  kept_out: ["/", "common.toLobby"],
} as const;

export function ErrorMessage({ error, game }: { error: unknown; game?: Game }) {
  if (!error) return null;
  const wayOut = error instanceof Problem && WAYS_OUT[causeOf(error) as keyof typeof WAYS_OUT];
  return (
    <Alert>
      {explain(error, game)}
      {wayOut && " "}
      {wayOut && <a href={wayOut[0]}>{t(wayOut[1])}</a>}
    </Alert>
  );
}

export type Fields = Record<string, string>;

export function Form(props: {
  submit: string;
  onSubmit(fields: Fields, form: HTMLFormElement): Promise<unknown>;
  /** Something that must be read first is still on its way. */
  waiting?: boolean;
  onCancel?(): void;
  cancelLabel?: string;
  /** The safe choice has the focus. */
  focusCancel?: boolean;
  children?: ComponentChildren;
}) {
  const { attempt, busy, error } = useAttempt();
  const element = useRef<HTMLFormElement>(null);
  // In a long form the refusal may be off the screen, or under a dialog's buttons.
  useEffect(() => {
    if (error) element.current?.querySelector(":scope > .refusal")?.scrollIntoView({ block: "nearest" });
  }, [error]);
  function submit(event: Event) {
    event.preventDefault();
    if (props.waiting) return;
    const form = event.currentTarget as HTMLFormElement;
    void attempt(() => props.onSubmit(Object.fromEntries(new FormData(form)) as Fields, form));
  }
  // The browser's own checks would speak the browser's language, not the page's.
  return (
    <form ref={element} class="stack" noValidate onSubmit={submit}>
      {props.children}
      <ErrorMessage error={error} />
      <div class="row">
        <button type="submit" class="button primary" aria-disabled={props.waiting || busy}>
          {props.submit}
        </button>
        {props.onCancel && (
          <Button
            label={props.cancelLabel ?? t("common.cancel")}
            autofocus={props.focusCancel}
            onClick={props.onCancel}
          />
        )}
      </div>
    </form>
  );
}

export function Field({ label, note, ...input }: { label: string; note?: string } & JSX.IntrinsicElements["input"]) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} aria-describedby={note && `${id}-note`} {...input} />
      {note && (
        <span id={`${id}-note`} class="faint">
          {note}
        </span>
      )}
    </div>
  );
}

interface Choices<Value> {
  label: string;
  /** The label is for screen readers only. */
  quiet?: boolean;
  options: [Value, string][];
  value: Value;
  onChange(value: Value): void;
}

/** A row of radio buttons. */
export function RadioGroup<Value>(props: Choices<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class={props.quiet ? "unseen" : ""}>{props.label}</legend>
      {props.options.map(([value, label], index) => (
        <label key={index} class={value === props.value ? "chosen" : ""}>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

export function Select<Value>(props: Choices<Value>) {
  const id = useId();
  const choose = (index: number) => props.onChange(props.options[index]?.[0] ?? props.value);
  return (
    <div class="field">
      <label for={id} class={props.quiet ? "unseen" : ""}>
        {props.label}
      </label>
      <select id={id} value={String(props.value)} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {props.options.map(([value, label]) => (
          <option key={value} value={String(value)}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** The browser's own file button speaks the browser's language, so ours covers it. */
export function FileButton(props: { label: string; accept?: string; onChoose(file: File): void }) {
  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    if (file) props.onChoose(file);
    // The same file, once mended, must count as a new choice.
    input.value = "";
  }
  return (
    <label class="button file">
      {props.label}
      <input type="file" class="unseen" accept={props.accept} onChange={choose} />
    </label>
  );
}

export function TextArea({ label, rows = 3, initial }: { label: string; rows?: number; initial?: string | undefined }) {
  return (
    <label class="field">
      {label}
      <textarea name="text" rows={rows} maxLength={1000} defaultValue={initial} />
    </label>
  );
}

export function requiredText({ text = "" }: Fields): string {
  if (!text.trim()) throw new Problem({ code: "no_words" });
  return text.trim();
}

export const ReasonField = () => (
  <Field label={t("common.publicReason")} note={t("common.required")} name="why" maxLength={1000} aria-required />
);

export function requiredReason({ why = "" }: Fields): string {
  if (!why.trim()) throw new Problem({ code: "no_reason" });
  return why.trim();
}

export function PasswordField({ label, name = "password", isNew }: { label: string; name?: string; isNew?: boolean }) {
  const hints = isNew ? { autocomplete: "new-password", note: t("account.passwordHint") } : {};
  return <Field label={label} name={name} type="password" autocomplete="current-password" {...hints} />;
}
