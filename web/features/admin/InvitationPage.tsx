import { useState } from "preact/hooks";
import {
  type CheckedInvitation,
  loadSession,
  me,
  Problem,
  request,
  signOut,
  siteName,
  startSession,
  usePostQuery,
} from "../../api";
import { useWindowEvent } from "../../browser";
import { ActionButton, Button, type Fields, LinkButton, PageStatus, SignInButton } from "../../components";
import { t } from "../../i18n";
import { navigate, useTitle } from "../../router";
import { SignIn, SignUp } from "../account/SignInForms";

const isDead = (error: unknown) => error instanceof Problem && ["invalid", "not_now"].includes(error.code);

/** Where the first admin's link and an invitation lead. Their secret is in the fragment. */
export function InvitationPage({ id }: { id: string }) {
  const [secret, setSecret] = useState(location.hash.slice(1));
  // A second link that is opened in this tab loads nothing. The skip link's fragment is no secret.
  useWindowEvent("hashchange", () => location.hash !== "#main" && setSecret(location.hash.slice(1)));
  return <Invitation key={secret} secret={secret} kind={id === "setup" ? "setup" : "join"} />;
}

function Invitation({ secret, kind }: { secret: string; kind: "setup" | "join" }) {
  const [tries, setTries] = useState(0);
  const { answer, error } = usePostQuery<CheckedInvitation>("invitations/check", { secret }, [tries]);
  if (isDead(error)) return <DeadLink kind={kind} />;
  if (answer) return <Accept secret={secret} admin={answer.admin} onRefused={() => setTries(tries + 1)} />;
  return (
    <PageStatus error={error}>
      <Button label={t("common.tryAgain")} onClick={() => setTries(tries + 1)} />
    </PageStatus>
  );
}

function Accept({ secret, admin, onRefused }: { secret: string; admin: boolean; onRefused(): void }) {
  const username = me.use()?.username;
  const title = admin ? t("admin.setup.title") : t("admin.join.title", { site: siteName() });
  useTitle(title);
  async function finish(work: Promise<unknown>) {
    await work.catch((refusal) => {
      // Someone else may have used the link meanwhile.
      onRefused();
      throw refusal;
    });
    navigate(admin ? "/admin" : "/", true);
  }
  const becomeAdmin = () => request("POST", "invitations/use", { secret }).then(loadSession);
  const signUp = (fields: Fields) => finish(startSession("accounts", { ...fields, invitation: secret }));
  async function signIn(fields: Fields) {
    await startSession("sessions", fields);
    await finish(admin ? becomeAdmin() : Promise.resolve());
  }
  return (
    <div class="stack reading">
      <h1>{title}</h1>
      {admin && <p>{t("admin.setup.intro")}</p>}
      {username ? (
        <section class="card stack">
          <h2>{t("account.signedInAs", { name: username })}</h2>
          {!admin && <p>{t("admin.join.notNeeded")}</p>}
          <div class="row">
            {admin ? (
              <ActionButton label={t("admin.setup.accept")} tone="primary" run={() => finish(becomeAdmin())} />
            ) : (
              <LinkButton label={t("common.toLobby")} tone="primary" href="/" />
            )}
            <ActionButton label={t("account.signOut")} run={signOut} />
          </div>
        </section>
      ) : (
        <div class="columns">
          <SignUp note={t(admin ? "admin.setup.signUpNote" : "admin.join.signUpNote")} onSubmit={signUp} />
          <SignIn onSubmit={signIn} />
        </div>
      )}
    </div>
  );
}

function DeadLink({ kind }: { kind: "setup" | "join" }) {
  const reader = me.use();
  const admin = reader?.roles.includes("admin");
  useTitle(t("admin.deadLink"));
  return (
    <div class="card stack narrow">
      <h1>{t("admin.deadLink")}</h1>
      <p>{t(`admin.dead.${kind}`)}</p>
      {kind === "setup" && admin && <p>{t("admin.setup.alreadyAdmin")}</p>}
      {kind === "setup" && !admin && (
        <p>
          {t("admin.setup.otherWay")} <code>fairtable admin link</code>
        </p>
      )}
      {admin ? (
        <LinkButton label={t("site.admin")} tone="primary" href="/admin" />
      ) : (
        !reader?.username && <SignInButton then={kind === "setup" ? "/admin" : "/"} />
      )}
      <a href="/">{t("common.toLobby")}</a>
    </div>
  );
}
