import { useState } from "preact/hooks";
import { type MailOffer, Problem, request, startSession, useQuery } from "../../api";
import { Card, Field, type Fields, Form, PasswordField } from "../../components";
import { Loading } from "../../components/PageStatus";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { Contact } from "../site/Contact";
import { GuestGamesMove } from "./GuestGamesMove";
import { Recovered } from "./Recovered";

export function ForgotPage() {
  const { answer: mail, error } = useQuery<MailOffer>("email");
  const [done, setDone] = useState(false);
  useTitle(t("recovery.forgot"));
  if (done) return <Recovered by="code" />;
  return (
    <div class="stack reading">
      <h1>{t("recovery.forgot")}</h1>
      <div class="columns">
        {mail ? mail.offered && <AskForLink /> : error === undefined && <Loading />}
        <Card title={t("recovery.byCode")}>
          <Form
            submit={t("recovery.setPassword")}
            onSubmit={(fields) => startSession("recovery-codes/use", fields).then(() => setDone(true))}
          >
            <Field label={t("common.username")} name="username" autocomplete="username" autocapitalize="none" />
            <Field
              label={t("recovery.code")}
              note={t("recovery.codeNote")}
              name="code"
              autocomplete="one-time-code"
              autocapitalize="none"
              spellcheck={false}
            />
            <PasswordField label={t("account.newPassword")} isNew />
            <GuestGamesMove />
          </Form>
        </Card>
      </div>
      {error !== undefined && <p role="status">{t("recovery.mailAway")}</p>}
      <Card title={t(mail?.offered ? "recovery.neither" : "recovery.noCode")}>
        <p>{t("recovery.askAdmin")}</p>
        <Contact />
        <p>
          <a href={`/account${location.search}${location.hash}`}>{t("recovery.backToSignIn")}</a>
        </p>
      </Card>
    </div>
  );
}

export function AskForLink() {
  const [asked, setAsked] = useState(false);
  async function ask({ account = "" }: Fields) {
    setAsked(false);
    if (!account.trim()) throw new Problem({ code: "no_account_named" });
    await request("POST", "password-links", { account });
    setAsked(true);
  }
  return (
    <Card title={t("recovery.byMail")}>
      <Form submit={t("recovery.sendLink")} onSubmit={ask}>
        <Field
          label={t("recovery.account")}
          name="account"
          autocomplete="username"
          autocapitalize="none"
          inputMode="email"
          spellcheck={false}
          maxLength={320}
        />
      </Form>
      <p role="status">{asked && t("recovery.linkAsked")}</p>
    </Card>
  );
}
