// The pages that links in mail open. Neither acts until its button is pressed, since scanners open links too.

import { useState } from "preact/hooks";
import { type ConfirmedEmail, request, type Subscription, useQuery } from "../../api";
import { useWindowEvent } from "../../browser";
import { ActionButton, PageStatus } from "../../components";
import { t } from "../../i18n";
import { useTitle } from "../../router";

export function ConfirmEmailPage() {
  const [token, setToken] = useState(location.hash.slice(1));
  // A second link that is opened in this tab loads nothing.
  useWindowEvent("hashchange", () => setToken(location.hash.slice(1)));
  return <ConfirmEmail key={token} token={token} />;
}

function ConfirmEmail({ token }: { token: string }) {
  const [confirmed, setConfirmed] = useState<ConfirmedEmail>();
  useTitle(t("email.confirmTitle"));
  const confirm = async () => setConfirmed(await request<ConfirmedEmail>("POST", "email/confirm", { token }));
  return (
    <div class="card stack narrow">
      <h1>{t("email.confirmTitle")}</h1>
      <p role="status">{confirmed ? t("email.confirmed", { name: confirmed.username }) : t("email.confirmIntro")}</p>
      {!confirmed && <ActionButton label={t("email.confirm")} tone="primary" run={confirm} />}
      <a href="/account">{t("email.toAccount")}</a>
    </div>
  );
}

export function UnsubscribePage({ id: token }: { id: string }) {
  const route = `email/subscriptions/${token}`;
  const { answer, error } = useQuery<Subscription>(route);
  const [changed, setChanged] = useState<Subscription>();
  const subscription = changed ?? answer;
  if (subscription) {
    const change = async (subscribed: boolean) => setChanged(await request("PUT", route, { subscribed }));
    return <Unsubscribe subscription={subscription} change={change} />;
  }
  return (
    <PageStatus error={error}>
      <a href="/account">{t("email.toAccount")}</a>
    </PageStatus>
  );
}

function Unsubscribe(props: { subscription: Subscription; change(subscribed: boolean): Promise<void> }) {
  const { kind, subscribed } = props.subscription;
  useTitle(t("unsubscribe.title"));
  return (
    <div class="card stack narrow">
      <h1>{t("unsubscribe.title")}</h1>
      <p role="status">{t(`unsubscribe.${kind}.${subscribed ? "on" : "off"}`)}</p>
      <ActionButton
        label={t(subscribed ? "unsubscribe.stop" : "unsubscribe.undo")}
        {...(subscribed && { tone: "primary" })}
        run={() => props.change(!subscribed)}
      />
      {kind === "notices" && <a href="/account#notices">{t("unsubscribe.choose")}</a>}
    </div>
  );
}
