import { me, site } from "../../api";
import { Card, Field, type Fields, Form, PasswordField, PrivacyLink } from "../../components";
import { t } from "../../i18n";
import { Contact } from "../site/Contact";
import { GuestGamesMove } from "./GuestGamesMove";

interface Props {
  onSubmit(fields: Fields): Promise<void>;
}

const Username = () => (
  <Field label={t("common.username")} name="username" autocomplete="username" autocapitalize="none" />
);

export function SignUp({ note, onSubmit }: Props & { note?: string }) {
  const [guest, { guests_open }] = [me.use(), site.use()];
  const usual = guest ? "account.guestKeepsGames" : guests_open ? "account.accountOptional" : "site.accountNeeded";
  return (
    <Card title={t("account.newAccount")}>
      <p class="faint">{note ?? t(usual)}</p>
      <Form submit={t("account.createAccount")} onSubmit={onSubmit}>
        <Username />
        <PasswordField label={t("account.password")} isNew />
        <PrivacyLink />
      </Form>
      <Contact />
    </Card>
  );
}

export function SignUpsClosed() {
  const [guest, { guests_open }] = [me.use(), site.use()];
  return (
    <Card title={t("account.newAccount")}>
      <p>{t("site.signUpsClosed")}</p>
      <Contact />
      <a href="/">{t(guest || guests_open ? "site.playAsGuest" : "site.watchInstead")}</a>
    </Card>
  );
}

export function SignIn({ onSubmit }: Props) {
  return (
    <Card title={t("account.haveAccount")}>
      <GuestGamesMove />
      <Form submit={t("common.signIn")} onSubmit={onSubmit}>
        <Username />
        <PasswordField label={t("account.password")} />
      </Form>
      <p>
        <a href={`/account/forgot${location.search}${location.hash}`}>{t("recovery.forgot")}</a>
      </p>
    </Card>
  );
}
