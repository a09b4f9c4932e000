// A newcomer is asked for a name at the moment that one is needed, and for nothing else.

import { me, startSession } from "../api";
import { t } from "../i18n";
import { Field, type Fields } from "./forms";

export function NameField({ autofocus = true }: { autofocus?: boolean }) {
  return me.use() ? null : (
    <Field label={t("common.yourName")} name="name" autocomplete="nickname" maxLength={64} autofocus={autofocus} />
  );
}

/** Call first thing on submitting a form that holds a `NameField`. */
export async function ensureSession(fields: Fields): Promise<void> {
  if (!me.get()) await startSession("guests", { name: fields.name ?? "" });
}
