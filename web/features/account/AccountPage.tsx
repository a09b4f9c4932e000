import { useState } from "preact/hooks";
import { type ListedTables, loadSession, me, request, signOut, startSession, useQuery } from "../../api";
import { ActionButton, Card, Field, type Fields, Form, PasswordField } from "../../components";
import { t } from "../../i18n";
import { navigate, useTitle } from "../../router";
import { OwnBots } from "../bots/OwnBots";
import { RecentCases } from "../disputes/RecentCases";
import { OwnName } from "./OwnName";
import { PersonalData } from "./PersonalData";

export function AccountPage() {
  const player = me.use();
  useTitle(t("account.account"));
  return (
    <div class="stack reading">
      <h1>{t("account.account")}</h1>
      <div class="columns">
        {player?.username ? <SignedIn username={player.username} /> : <SignedOut guest={Boolean(player)} />}
      </div>
      {player && <OwnName player={player} />}
      {player && <RecentCases key={player.id} />}
      {player?.username && <OwnBots />}
      {player && <PersonalData player={player} />}
    </div>
  );
}

/** Whoever signs in during a game goes back to it, since their clock is running. */
async function landingPage(): Promise<string> {
  const own = await request<ListedTables>("GET", "me/matches").catch(() => null);
  const playing = own?.matches.find(({ status }) => status !== "seating");
  return playing ? `/m/${playing.id}` : `/p/${me.get()?.id}`;
}

function SignedOut({ guest }: { guest: boolean }) {
  async function arrive(route: "accounts" | "sessions", fields: Fields) {
    await startSession(route, fields);
    if (me.get()?.temporary_password) return;
    const wanted = new URLSearchParams(location.search).get("then") ?? "";
    navigate(/^\/\w[\w/-]*$/.test(wanted) ? wanted + location.hash : await landingPage());
  }
  const username = <Field label={t("common.username")} name="username" autocomplete="username" autocapitalize="none" />;
  return (
    <>
      <Card title={t("account.newAccount")}>
        <p class="faint">{t(guest ? "account.guestKeepsGames" : "account.accountOptional")}</p>
        <Form submit={t("account.createAccount")} onSubmit={(fields) => arrive("accounts", fields)}>
          {username}
          <PasswordField label={t("account.password")} isNew />
        </Form>
      </Card>
      <Card title={t("account.haveAccount")}>
        {guest && <p class="faint">{t("account.guestGamesStay")}</p>}
        <Form submit={t("common.signIn")} onSubmit={(fields) => arrive("sessions", fields)}>
          {username}
          <PasswordField label={t("account.password")} />
        </Form>
        <p class="faint">{t("account.forgottenPassword")}</p>
      </Card>
    </>
  );
}

function SignedIn({ username }: { username: string }) {
  const [changed, setChanged] = useState(false);
  const playing =
    useQuery<ListedTables>("me/matches").answer?.matches.filter(({ status }) => status !== "seating").length ?? 0;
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
        <h2>{t("account.changePassword")}</h2>
        {me.use()?.temporary_password && <p role="alert">{t("account.temporaryPasswordWarning")}</p>}
        <Form submit={t("account.changePassword")} onSubmit={change}>
          <PasswordField label={t("account.currentPassword")} name="old" />
          <PasswordField label={t("account.newPassword")} name="new" isNew />
        </Form>
        <p role="status">{changed && t("account.passwordChanged")}</p>
      </section>
      <section class="card stack">
        <h2>{t("account.signedInAs", { name: username })}</h2>
        {playing > 0 && <p>{t("account.signOutDuringGame", { count: playing })}</p>}
        <div class="row">
          <ActionButton label={t("account.signOut")} run={signOut} />
        </div>
      </section>
    </>
  );
}
