import { useState } from "preact/hooks";
import { Problem } from "../api/shapes";
import { t } from "../i18n";
import { Dialog } from "./Dialog";
import { ErrorMessage, Field, type Fields, Form, useAttempt } from "./forms";

/** A button that asks the server for something. With a `warning` it asks the person first. */
export function ActionButton(props: {
  label: string;
  tone?: "primary" | "danger";
  warning?: string | false;
  needsReason?: boolean;
  run(fields: Fields): Promise<unknown>;
}) {
  const { attempt, busy, error } = useAttempt();
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  async function confirm(fields: Fields) {
    if (props.needsReason && !fields.why?.trim()) throw new Problem({ code: "no_reason" });
    await props.run(fields);
    close();
  }
  const back = (
    <button type="button" class="button" onClick={close} autofocus={!props.needsReason}>
      {t("common.goBack")}
    </button>
  );
  return (
    <>
      <button
        type="button"
        class={`button ${props.tone ?? ""}`}
        aria-disabled={busy}
        onClick={() => (props.warning ? setAsking(true) : attempt(() => props.run({})))}
      >
        {props.label}
      </button>
      <ErrorMessage error={error} />
      {asking && (
        <Dialog title={`${props.label}?`} onClose={close}>
          <Form submit={props.label} onSubmit={confirm} beside={back}>
            <p>{props.warning}</p>
            {props.needsReason && <Field label={t("common.publicReason")} name="why" maxLength={1000} />}
          </Form>
        </Dialog>
      )}
    </>
  );
}
