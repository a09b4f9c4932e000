import { useEffect, useState } from "preact/hooks";
import { type OwnEmail, onOurClock, Problem, request, useQuery } from "../../api";
import { ActionButton, Alert, Button, Card, Field, type Fields, Form, PasswordField } from "../../components";
import { language, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { steadyNow } from "../../steadyClock";
import { ownEmail } from "./ownEmail";

const WHILE_PENDING_MS = 5000;

const change = async (method: string, route = "", body?: object) =>
  ownEmail.set(await request<OwnEmail>(method, `me/email${route}`, body));

/** The account page's section. A site that sends no mail shows it only to erase an address from before. */
export function EmailCard() {
  const own = ownEmail.use();
  const [editing, setEditing] = useState(false);
  // The link is opened in another tab, or on another device.
  const { answer } = useQuery<OwnEmail>("me/email", own?.pending ? WHILE_PENDING_MS : undefined);
  useEffect(() => ownEmail.set(answer), [answer]);
  useEffect(() => () => ownEmail.set(undefined), []);
  useEffect(() => {
    if (editing) document.querySelector<HTMLElement>(".email input")?.focus();
  }, [editing]);
  if (!own || !(own.offered || own.address)) return null;

  async function save({ address = "", password }: Fields) {
    await change("PUT", "", { address: address || " ", password, language: language() });
    setEditing(false);
  }
  return (
    <Card title={t("email.title")} tone="email">
      {own.address ? <Confirmed own={own} /> : <p class="faint">{t("email.intro")}</p>}
      {own.pending && <Pending own={own} />}
      {editing ? (
        <Form submit={t("email.sendLink")} onSubmit={save} onCancel={() => setEditing(false)}>
          <Field
            label={t("email.address")}
            name="address"
            type="email"
            autocomplete="email"
            maxLength={320}
            defaultValue={own.pending ?? (own.refused ? (own.address ?? "") : "")}
          />
          <PasswordField label={t("email.password")} />
        </Form>
      ) : (
        <div class="row">
          {own.offered && (
            <Button
              label={t(own.address || own.pending ? "email.change" : "email.add")}
              onClick={() => setEditing(true)}
            />
          )}
          {own.address && (
            <ActionButton label={t("email.remove")} warning={t("email.removeWarning")} run={() => change("DELETE")} />
          )}
        </div>
      )}
    </Card>
  );
}

function Confirmed({ own }: { own: OwnEmail }) {
  return (
    <>
      <p>
        <b>{own.address}</b>
      </p>
      {own.refused ? (
        <Alert>{t("email.refused")}</Alert>
      ) : (
        own.offered && (
          <div class="row">
            <span role="status">{t(own.unsubscribed ? "email.noticesOff" : "email.noticesOn")}</span>
            <ActionButton
              label={t(own.unsubscribed ? "email.turnOn" : "email.turnOff")}
              run={() => change("PATCH", "", { subscribed: own.unsubscribed })}
            />
          </div>
        )
      )}
    </>
  );
}

function Pending({ own }: { own: OwnEmail }) {
  const [resent, setResent] = useState(false);
  const address = own.pending ?? "";
  async function resend() {
    const before = own.pending_expires_at;
    await change("POST", "/resend");
    setResent(ownEmail.get()?.pending_expires_at !== before);
    if (ownEmail.get()?.pending_expires_at === before) throw new Problem({ code: "mailed_just_now" });
  }
  return (
    <>
      {own.pending_failed || onOurClock(own.pending_expires_at ?? 0) < steadyNow() ? (
        <Alert>{t(own.pending_failed ? "email.pendingFailed" : "email.pendingExpired", { address })}</Alert>
      ) : (
        <p class="hint" role="status">
          {t(resent ? "email.pendingAgain" : "email.pending", { address, time: dateOf(own.pending_expires_at ?? 0) })}
        </p>
      )}
      <div class="row">
        <ActionButton label={t("email.resend")} run={resend} />
        <ActionButton label={t("email.dropPending")} run={() => change("DELETE", "/pending")} />
      </div>
    </>
  );
}
