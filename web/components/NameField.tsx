// A newcomer is asked for a name at the moment that one is needed, and for nothing else.

import { type Me, me, request, startSession } from "../api";
import { t } from "../i18n";
import { Field, type Fields } from "./forms";
import { PrivacyLink } from "./PrivacyLink";

/** Someone who has only played the computer is a guest with no name yet. */
export const needsName = (player: Me | null | undefined): boolean => !player || player.unnamed;

export function NameField({ autofocus = true }: { autofocus?: boolean }) {
  return needsName(me.use()) ? (
    <>
      <Field label={t("common.yourName")} name="name" autocomplete="nickname" maxLength={64} autofocus={autofocus} />
      <PrivacyLink />
    </>
  ) : null;
}

/** Call first thing on submitting a form that holds a `NameField`. */
export async function ensureSession({ name = "" }: Fields): Promise<void> {
  if (!me.get()) await startSession("guests", { name });
  else if (needsName(me.get())) await renameMe(name);
}

export async function renameMe(name: string): Promise<void> {
  me.set(await request<Me>("PATCH", "me", { name }));
}
