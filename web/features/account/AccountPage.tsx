import { useState } from "preact/hooks";
import { request } from "../../api/request";
import { loadSession, me, signOut, startSession } from "../../api/session";
import { ErrorMessage, Field, type Fields, Form, useAttempt } from "../../components/forms";
import { phrasebook } from "../../i18n";
import { navigate, useTitle } from "../../router";
import { OwnBots } from "../bots/OwnBots";
import { PersonalData } from "./PersonalData";

const words = phrasebook({
  account: ["Account", "Аккаунт"],
  signIn: ["Sign in", "Войти"],
  signInTitle: ["I have an account", "У меня есть аккаунт"],
  guestLeft: [
    "Games played here as a guest will not move to it.",
    "Партии, сыгранные здесь гостем, в него не перейдут.",
  ],
  create: ["Create an account", "Создать аккаунт"],
  createTitle: ["New account", "Новый аккаунт"],
  keeps: [
    "You keep your name and your games, and can sign in on any device.",
    "Имя и партии сохранятся, и вы сможете войти с любого устройства.",
  ],
  optional: ["You do not need one to play.", "Играть можно и без аккаунта."],
  username: ["Username", "Логин"],
  password: ["Password", "Пароль"],
  atLeast: ["At least 8 characters.", "Не меньше 8 символов."],
  change: ["Change the password", "Сменить пароль"],
  old: ["Current password", "Текущий пароль"],
  fresh: ["New password", "Новый пароль"],
  changed: [
    "The password is changed, and your other devices are signed out.",
    "Пароль изменён. На других устройствах выполнен выход.",
  ],
  signedIn: [(name: string) => `Signed in as ${name}`, (name: string) => `Вы вошли как ${name}`],
  temporary: [
    "Your password is a temporary one from an admin. Choose your own now: it will soon stop working.",
    "У вас временный пароль от администратора. Задайте свой: временный скоро перестанет действовать.",
  ],
  forgotten: ["Forgotten your password? An admin can reset it.", "Забыли пароль? Администратор может его сбросить."],
  signOut: ["Sign out", "Выйти"],
});

export function AccountPage() {
  const player = me.use();
  useTitle(words.account);
  return (
    <div class="stack reading">
      <h1>{words.account}</h1>
      <div class="columns">
        {player?.username ? <SignedIn username={player.username} /> : <SignedOut guest={Boolean(player)} />}
      </div>
      {player?.username && <OwnBots />}
      {player && <PersonalData player={player} />}
    </div>
  );
}

function SignedOut({ guest }: { guest: boolean }) {
  async function arrive(route: "accounts" | "sessions", fields: Fields) {
    await startSession(route, fields);
    if (me.get()?.temporary_password) return;
    const wanted = new URLSearchParams(location.search).get("then") ?? "";
    navigate(/^\/\w[\w/-]*$/.test(wanted) ? wanted + location.hash : `/p/${me.get()?.id}`);
  }
  const username = <Field label={words.username} name="username" autocomplete="username" autocapitalize="none" />;
  return (
    <>
      <section class="card stack" aria-label={words.createTitle}>
        <h2>{words.createTitle}</h2>
        <p class="faint">{guest ? words.keeps : words.optional}</p>
        <Form submit={words.create} onSubmit={(fields) => arrive("accounts", fields)}>
          {username}
          <Field
            label={words.password}
            note={words.atLeast}
            name="password"
            type="password"
            autocomplete="new-password"
          />
        </Form>
      </section>
      <section class="card stack" aria-label={words.signInTitle}>
        <h2>{words.signInTitle}</h2>
        {guest && <p class="faint">{words.guestLeft}</p>}
        <Form submit={words.signIn} onSubmit={(fields) => arrive("sessions", fields)}>
          {username}
          <Field label={words.password} name="password" type="password" autocomplete="current-password" />
        </Form>
        <p class="faint">{words.forgotten}</p>
      </section>
    </>
  );
}

function SignedIn({ username }: { username: string }) {
  const [changed, setChanged] = useState(false);
  const { attempt, error } = useAttempt();
  async function change(fields: Fields, form: HTMLFormElement) {
    setChanged(false);
    await request("POST", "me/password", fields);
    form.reset();
    setChanged(true);
    await loadSession();
  }
  return (
    <>
      <section class="card stack">
        <h2>{words.change}</h2>
        {me.use()?.temporary_password && <p role="alert">{words.temporary}</p>}
        <Form submit={words.change} onSubmit={change}>
          <Field label={words.old} name="old" type="password" autocomplete="current-password" />
          <Field label={words.fresh} note={words.atLeast} name="new" type="password" autocomplete="new-password" />
        </Form>
        <p role="status">{changed && words.changed}</p>
      </section>
      <section class="card stack">
        <h2>{words.signedIn(username)}</h2>
        <ErrorMessage error={error} />
        <div class="row">
          <button type="button" class="button" onClick={() => attempt(signOut)}>
            {words.signOut}
          </button>
        </div>
      </section>
    </>
  );
}
