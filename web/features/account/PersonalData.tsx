import { useState } from "preact/hooks";
import { request } from "../../api/request";
import { me } from "../../api/session";
import type { Me } from "../../api/shapes";
import { Dialog } from "../../components/Dialog";
import { ErrorMessage, Field, type Fields, Form, useAttempt } from "../../components/forms";
import { phrasebook } from "../../i18n";
import { navigate } from "../../router";

const words = phrasebook({
  title: ["Your data", "Ваши данные"],
  holds: [
    "One file holds your profile, sign-in dates, bots, ratings, games, tournaments and disputes.",
    "В одном файле: профиль, даты входов, боты, рейтинги, партии, турниры и споры.",
  ],
  download: ["Download my data", "Скачать мои данные"],
  close: ["Close my account", "Закрыть аккаунт"],
  goes: [
    "This cannot be undone. Your bots are closed too. Your name leaves your profile, the ratings and the search, and nobody can take your username.",
    "Это нельзя отменить. Ваши боты тоже будут закрыты. Имя исчезнет из профиля, рейтингов и поиска, а ваш логин никто не сможет занять.",
  ],
  stays: [
    "Records of games, tournaments and disputes keep the name you played under. It also stays in the host's own log and backups.",
    "В записях партий, турниров и споров останется имя, под которым вы играли. Оно останется и в журнале и резервных копиях сервера.",
  ],
  first: [
    "Finish your games and withdraw from tournaments first, or your opponents will wait for you.",
    "Сначала закончите партии и выйдите из турниров, иначе соперники будут вас ждать.",
  ],
  password: ["Your password", "Ваш пароль"],
  confirm: ["Close it for good", "Закрыть навсегда"],
  keep: ["Keep it", "Оставить"],
});

export function PersonalData({ player }: { player: Me }) {
  const [closing, setClosing] = useState(false);
  const { attempt, busy, error } = useAttempt();
  async function download() {
    const file = new Blob([JSON.stringify(await request("GET", "me/export"), null, 2)], { type: "application/json" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `fairtable-${player.id}.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  async function close({ password = "" }: Fields) {
    await request("POST", "me/close", { password });
    me.set(null);
    navigate(`/p/${player.id}`);
  }
  const keep = (
    <button type="button" class="button" onClick={() => setClosing(false)}>
      {words.keep}
    </button>
  );
  return (
    <section class="card stack" aria-label={words.title}>
      <h2>{words.title}</h2>
      <p class="faint">{words.holds}</p>
      <ErrorMessage error={error} />
      <div class="row">
        <button type="button" class="button" aria-disabled={busy} onClick={() => attempt(download)}>
          {words.download}
        </button>
        <button type="button" class="button danger" onClick={() => setClosing(true)}>
          {words.close}
        </button>
      </div>
      {closing && (
        <Dialog title={words.close} onClose={() => setClosing(false)}>
          <p>{words.goes}</p>
          <p>{words.stays}</p>
          <p>{words.first}</p>
          <Form submit={words.confirm} onSubmit={close} beside={keep}>
            {player.username && (
              <Field label={words.password} name="password" type="password" autocomplete="current-password" />
            )}
          </Form>
        </Dialog>
      )}
    </section>
  );
}
