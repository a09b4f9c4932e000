import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { request } from "../../api/request";
import { loadSession } from "../../api/session";
import { type Player, Problem, type Profile } from "../../api/shapes";
import { useQuery } from "../../api/useQuery";
import { Dialog } from "../../components/Dialog";
import { Field, type Fields, Form } from "../../components/forms";
import { isBot } from "../../components/PlayerName";
import { phrasebook } from "../../i18n";
import { dateOf } from "../../i18n/format";

const words = phrasebook({
  title: ["Moderation", "Модерация"],
  ban: ["Ban", "Заблокировать"],
  banNote: [
    "Until you lift the ban they cannot sign in or play, nor can their bots. Their clocks keep running.",
    "Пока вы не снимете блокировку, ни игрок, ни его боты не смогут войти и играть. Часы в их партиях не остановятся.",
  ],
  why: ["Reason, which the player is told", "Причина (игрок её увидит)"],
  unban: ["Lift the ban", "Снять блокировку"],
  rename: ["Rename", "Переименовать"],
  renameNote: [
    "Records keep the old name. Nobody else can take the old username.",
    "В записях партий останется прежнее имя. Прежний логин никто не сможет занять.",
  ],
  name: ["Name", "Имя"],
  username: ["Username", "Логин"],
  reset: ["Reset the password", "Сбросить пароль"],
  resetNote: [
    "Make sure that the account is theirs. They are signed out everywhere, and you get a temporary password to give them.",
    "Убедитесь, что это владелец аккаунта. На всех его устройствах будет выполнен выход, а вы получите для него временный пароль.",
  ],
  temporary: [
    (until: string) => `Temporary password, shown once and good until ${until}:`,
    (until: string) => `Временный пароль показан один раз и действует до ${until}:`,
  ],
  cancel: ["Cancel", "Отмена"],
  host: ["the host", "владелец сервера"],
  banned: ["Banned", "Блокировка"],
  unbanned: ["Ban lifted", "Блокировка снята"],
  renamed: ["Renamed", "Смена имени"],
  password_reset: ["Password reset", "Сброс пароля"],
});

const KINDS = ["banned", "unbanned", "renamed", "password_reset"] as const;
type Action = "ban" | "unban" | "rename" | "reset";
interface PastAction {
  kind: (typeof KINDS)[number];
  at: number;
  by: Player | null;
  details: Record<string, string>;
}

export function Moderation({ player, own, onChange }: { player: Profile; own: boolean; onChange(): void }) {
  const route = `players/${player.id}`;
  const [open, setOpen] = useState<Action>();
  const [temporary, setTemporary] = useState<{ password: string; expires_at: number }>();
  const { answer, refresh } = useQuery<{ events: PastAction[] }>(`${route}/events`);
  const taken = answer?.events.filter((event) => KINDS.includes(event.kind)).reverse() ?? [];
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
    ban: <Field label={words.why} note={words.banNote} name="why" maxLength={1000} />,
    unban: null,
    rename: (
      <>
        <p>{words.renameNote}</p>
        <Field label={words.name} name="name" defaultValue={player.name} />
        {player.username && <Field label={words.username} name="username" defaultValue={player.username} />}
      </>
    ),
    reset: <p>{words.resetNote}</p>,
  };
  const offered: Action[] = ["rename"];
  if (!own && player.username && !isBot(player.id)) offered.push("reset");
  if (!own) offered.push(player.banned ? "unban" : "ban");
  async function take(measure: Action, fields: Fields) {
    await actions[measure](fields);
    setOpen(undefined);
    refresh();
    onChange();
    if (own) await loadSession();
  }
  const cancel = (
    <button type="button" class="button" onClick={() => setOpen(undefined)}>
      {words.cancel}
    </button>
  );
  return (
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      <div class="row">
        {offered.map((measure, place) => (
          <button key={place} type="button" class="button" onClick={() => setOpen(measure)}>
            {words[measure]}
          </button>
        ))}
      </div>
      <p role="status">
        {temporary && words.temporary(dateOf(temporary.expires_at))} {temporary && <code>{temporary.password}</code>}
      </p>
      {taken.map(({ kind, at, by, details }) => (
        <p key={`${kind} ${at}`} class="faint">
          {dateOf(at)} · {words[kind]} · <bdi>{by?.name ?? words.host}</bdi>
          {Object.keys(details).length > 0 && " · "}
          <bdi>{Object.values(details).join(", ")}</bdi>
        </p>
      ))}
      {open && (
        <Dialog title={words[open]} onClose={() => setOpen(undefined)}>
          <Form submit={words[open]} onSubmit={(fields) => take(open, fields)} beside={cancel}>
            {forms[open]}
          </Form>
        </Dialog>
      )}
    </section>
  );
}
