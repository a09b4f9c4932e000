import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./buttons";
import { FormDialog } from "./Dialog";
import { ErrorMessage, type Fields, ReasonField, requiredReason, useAttempt } from "./forms";

/** A button that asks the server for something. With a `warning` it asks the person first. */
export function ActionButton(props: {
  label: string;
  /** What the button says, where that is more than the action's name. */
  prompt?: string;
  tone?: "primary" | "danger" | "turn";
  warning?: string | false;
  needsReason?: boolean;
  /** More fields, below the warning. */
  children?: ComponentChildren;
  run(fields: Fields): Promise<unknown>;
}) {
  const { attempt, busy, error } = useAttempt();
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  async function confirm(fields: Fields) {
    if (props.needsReason) requiredReason(fields);
    await props.run(fields);
    close();
  }
  return (
    <>
      <Button
        label={props.prompt ?? props.label}
        tone={props.tone}
        aria-disabled={busy}
        onClick={() => (props.warning ? setAsking(true) : attempt(() => props.run({})))}
      />
      <ErrorMessage error={error} />
      {asking && (
        <FormDialog
          title={`${props.label}?`}
          onClose={close}
          submit={props.label}
          onSubmit={confirm}
          cancelLabel={t("common.goBack")}
          focusCancel={!props.needsReason}
        >
          <p>{props.warning}</p>
          {props.needsReason && <ReasonField />}
          {props.children}
        </FormDialog>
      )}
    </>
  );
}
