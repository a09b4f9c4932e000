import { useRef, useState } from "preact/hooks";
import { type ListedTables, loadSession, me, request, signOut, site, startSession, useQuery } from "../../api";
import { ActionButton, type Fields, Form, LinkButton, PasswordField } from "../../components";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { OwnBots } from "../bots/OwnBots";
import { BlockedPlayers } from "../chat/BlockedPlayers";
import { RecentCases } from "../disputes/RecentCases";
import { EmailCard } from "../email/EmailCard";
import { NoticesCard } from "../notices/NoticesCard";
import { GamesLeftBehind } from "../verification/GamesLeftBehind";
import { continueAfterSignIn } from "./afterSignIn";
import { Devices } from "./Devices";
import { KnownUsername } from "./KnownUsername";
import { OwnName } from "./OwnName";
import { PersonalData } from "./PersonalData";
import { RecoveryCodes } from "./RecoveryCodes";
import { SignIn, SignUp, SignUpsClosed } from "./SignInForms";

export function AccountPage() {
  const player = me.use();
  // A temporary password puts its form first. The form stays there after the change, with its answer.
  const temporary = useRef(false);
  temporary.current = Boolean(player && (temporary.current || player.temporary_password));
  const cameToChangePassword = temporary.current;
  useTitle(t("account.account"));
  return (
    <div class="stack reading">
      <h1>{t("account.account")}</h1>
      <GamesLeftBehind />
      {player?.username ? (
        <SignedIn username={player.username} />
      ) : (
        <div class="columns">
          <SignedOut />
        </div>
      )}
      {player?.username && cameToChangePassword && <Security username={player.username} />}
      {player && <OwnName player={player} />}
      {player?.username && <EmailCard key={player.username} />}
      {player && <NoticesCard key={`notices ${player.id}`} />}
      {player?.username && !cameToChangePassword && <Security username={player.username} />}
      {player && <RecentCases key={player.id} />}
      {player && <BlockedPlayers key={`blocked ${player.id}`} />}
      {player?.username && <OwnBots />}
      {player && <PersonalData player={player} />}
    </div>
  );
}

function SignedOut() {
  const { signups_open } = site.use();
  async function arrive(route: "accounts" | "sessions", fields: Fields) {
    await startSession(route, fields);
    if (!me.get()?.temporary_password) await continueAfterSignIn();
  }
  return (
    <>
      {signups_open && <SignUp onSubmit={(fields) => arrive("accounts", fields)} />}
      <SignIn onSubmit={(fields) => arrive("sessions", fields)} />
      {!signups_open && <SignUpsClosed />}
    </>
  );
}

function SignedIn({ username }: { username: string }) {
  const playing =
    useQuery<ListedTables>("me/matches").answer?.matches.filter(({ status }) => status !== "seating").length ?? 0;
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{t("account.signedInAs", { name: username })}</h2>
        <ActionButton label={t("account.signOut")} run={signOut} />
      </div>
      {me.use()?.roles.includes("admin") && (
        <div class="row">
          <LinkButton label={t("site.admin")} href="/admin" />
        </div>
      )}
      {playing > 0 && <p>{t("account.signOutDuringGame", { count: playing })}</p>}
    </section>
  );
}

function Security({ username }: { username: string }) {
  const [changed, setChanged] = useState(false);
  const [passwords, setPasswords] = useState(0);
  async function change(fields: Fields, form: HTMLFormElement) {
    setChanged(false);
    await request("POST", "me/password", fields);
    form.reset();
    setChanged(true);
    setPasswords(passwords + 1);
    await loadSession();
  }
  return (
    <>
      <section class="card stack">
        <h2>{t("account.changePassword")}</h2>
        {me.use()?.temporary_password && <p role="alert">{t("account.temporaryPasswordWarning")}</p>}
        <Form submit={t("account.changePassword")} onSubmit={change}>
          <KnownUsername username={username} />
          <PasswordField label={t("account.currentPassword")} name="old" />
          <PasswordField label={t("account.newPassword")} name="new" isNew />
        </Form>
        <p role="status">{changed && t("account.passwordChanged")}</p>
      </section>
      {/* A new password ends the codes and the other devices, so both are read again. */}
      {!me.get()?.temporary_password && <RecoveryCodes key={`codes ${username} ${passwords}`} username={username} />}
      <Devices key={`devices ${username} ${passwords}`} />
    </>
  );
}
