import { useId } from "preact/hooks";
import { t } from "../i18n";

/** It counts the characters once the text nears its limit. */
export function LongTextField(props: {
  label: string;
  note: string;
  rows: number;
  most: number;
  text: string;
  onInput(text: string): void;
}) {
  const { text, most } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <textarea
        id={id}
        dir="auto"
        rows={props.rows}
        maxLength={most}
        aria-describedby={`${id}-note`}
        value={text}
        onInput={(typed) => props.onInput(typed.currentTarget.value)}
      />
      <span id={`${id}-note`} class="faint">
        {props.note} {text.length > 0.9 * most && <b>{t("eventPage.used", { count: text.length, most })}</b>}
      </span>
    </div>
  );
}
