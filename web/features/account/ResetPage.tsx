import { useState } from "preact/hooks";
import { isTransient, type LinkOwner, Problem, startSession, usePostQuery } from "../../api";
import { useWindowEvent } from "../../browser";
import { Button, ErrorMessage, Field, type Fields, Form, PageStatus, PasswordField } from "../../components";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { AskForLink } from "./ForgotPage";
import { GuestGamesMove } from "./GuestGamesMove";
import { Recovered } from "./Recovered";

const isDead = (error: unknown) => error instanceof Problem && error.reason === "dead_password_link";

/** Where a mailed link leads. Its secret is in the fragment. */
export function ResetPage() {
  const [secret, setSecret] = useState(location.hash.slice(1));
  // A second link that is opened in this tab loads nothing.
  useWindowEvent("hashchange", () => setSecret(location.hash.slice(1)));
  useTitle(t("recovery.choose"));
  return <Reset key={secret} secret={secret} />;
}

function Reset({ secret }: { secret: string }) {
  const [tries, setTries] = useState(0);
  const { answer, error } = usePostQuery<LinkOwner>("password-links/check", { secret }, [tries]);
  const [done, setDone] = useState(false);
  const checkAgain = () => setTries(tries + 1);
  async function choose(fields: Fields) {
    await startSession("password-links/use", { ...fields, secret }).catch((refusal) => {
      if (isDead(refusal)) checkAgain();
      throw refusal;
    });
    history.replaceState(null, "", "/account");
    setDone(true);
  }
  if (done) return <Recovered by="link" />;
  if (!answer && !error) return <PageStatus />;
  return (
    <div class="stack reading">
      <h1>{t("recovery.choose")}</h1>
      <ErrorMessage error={error} />
      {isTransient(error) && (
        <div class="row">
          <Button label={t("recovery.tryAgain")} onClick={checkAgain} />
        </div>
      )}
      {isDead(error) && <AskForLink />}
      {answer && !error ? (
        <div class="card">
          <Form submit={t("recovery.setPassword")} onSubmit={choose}>
            <Field label={t("common.username")} autocomplete="username" readOnly value={answer.username} />
            <PasswordField label={t("account.newPassword")} isNew />
            <p class="faint">{t("recovery.signsOthersOut")}</p>
            <GuestGamesMove />
          </Form>
        </div>
      ) : (
        <p class="row">
          <a href="/account">{t("recovery.backToSignIn")}</a> · <a href="/account/forgot">{t("recovery.otherWays")}</a>
        </p>
      )}
    </div>
  );
}
