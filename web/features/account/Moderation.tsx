import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  type AccountEvent,
  type AccountEvents,
  loadSession,
  Problem,
  type Profile,
  request,
  type TemporaryPassword,
  useQuery,
} from "../../api";
import { Button, Card, Field, type Fields, FormDialog, isBot } from "../../components";
import { t, tIfKnown } from "../../i18n";
import { dateOf } from "../../i18n/format";

const KINDS = [
  "role_granted",
  "role_revoked",
  "banned",
  "unbanned",
  "renamed",
  "password_reset",
  "password_set_by_link",
  "password_set_by_code",
] as const;
type Action = "ban" | "unban" | "rename" | "reset";

const isModeration = (event: AccountEvent): event is AccountEvent & { kind: (typeof KINDS)[number] } =>
  KINDS.some((kind) => kind === event.kind);

export function Moderation({ player, own, onChange }: { player: Profile; own: boolean; onChange(): void }) {
  const route = `players/${player.id}`;
  const [open, setOpen] = useState<Action>();
  const [temporary, setTemporary] = useState<TemporaryPassword>();
  const { answer, refresh } = useQuery<AccountEvents>(`${route}/events`);
  // The roles are changed elsewhere, and are part of this history.
  useEffect(refresh, [player.roles.join()]);
  const taken = answer?.events.filter(isModeration).reverse() ?? [];
  const actions: Record<Action, (fields: Fields) => Promise<unknown>> = {
    ban: async (fields) => {
      if (!fields.why?.trim()) throw new Problem({ code: "text_empty" });
      await request("PUT", `${route}/ban`, fields);
    },
    unban: () => request("DELETE", `${route}/ban`),
    rename: (fields) => request("PATCH", route, fields),
    reset: async () => setTemporary(await request("POST", `${route}/password`)),
  };
  const forms: Record<Action, ComponentChildren> = {
    ban: <Field label={t("moderation.banReason")} note={t("moderation.banNote")} name="why" maxLength={1000} />,
    unban: <p>{t("moderation.unbanNote")}</p>,
    rename: (
      <>
        <p>{t("moderation.renameNote")}</p>
        <Field label={t("common.name")} name="name" defaultValue={player.name} />
        {player.username && <Field label={t("common.username")} name="username" defaultValue={player.username} />}
      </>
    ),
    reset: <p>{t("moderation.resetNote")}</p>,
  };
  const offered: Action[] = ["rename"];
  if (!own && player.username && !isBot(player.id)) offered.push("reset");
  if (!own) offered.push(player.banned ? "unban" : "ban");
  async function take(action: Action, fields: Fields) {
    await actions[action](fields);
    setOpen(undefined);
    refresh();
    onChange();
    if (own) await loadSession();
  }
  return (
    <Card title={t("moderation.title")}>
      <div class="row">
        {offered.map((action, place) => (
          <Button label={t(`moderation.action.${action}`)} key={place} onClick={() => setOpen(action)} />
        ))}
      </div>
      <p role="status">
        {temporary && t("moderation.temporaryPassword", { until: dateOf(temporary.expires_at) })}{" "}
        {temporary && <code>{temporary.password}</code>}
      </p>
      {taken.map(({ kind, at, by, details }) => (
        <p key={`${kind} ${at}`} class="faint">
          {dateOf(at)} · {t(`moderation.history.${kind}`)} · <bdi>{by?.name ?? t("moderation.host")}</bdi>
          {Object.keys(details).length > 0 && " · "}
          <bdi>{tIfKnown(`profile.role.${details.role}`) ?? Object.values(details).join(", ")}</bdi>
        </p>
      ))}
      {open && (
        <FormDialog
          title={t(`moderation.action.${open}`)}
          onClose={() => setOpen(undefined)}
          submit={t(`moderation.action.${open}`)}
          onSubmit={(fields) => take(open, fields)}
        >
          <p>
            <b>
              <bdi>{player.name}</bdi>
            </b>
            {player.username && ` @${player.username}`}
          </p>
          {forms[open]}
        </FormDialog>
      )}
    </Card>
  );
}
