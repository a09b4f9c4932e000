import { useEffect, useState } from "preact/hooks";
import { type PushSubscription, type PushSubscriptions, type Query, request } from "../../api";
import { ActionButton, Button, ErrorMessage, useAttempt } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { PushObstacle } from "./PushObstacle";
import { forget, obstacle, remembered, turnOn } from "./push";

/** Where the player gets pushes, and the switch for this browser. */
export function PushDevices({ query }: { query: Query<PushSubscriptions> }) {
  const { attempt, busy, error } = useAttempt();
  const subscriptions = query.answer?.subscriptions ?? [];
  const [told, why] = [remembered.use(), obstacle()];
  useEffect(query.refresh, [told?.endpoint]);
  const on = told && subscriptions.some(({ current }) => current);
  return (
    <>
      <h3>{t("push.title")}</h3>
      {why ? <PushObstacle why={why} /> : <p role="status">{t(on ? "push.isOn" : "push.isOff")}</p>}
      {!why && !on && (
        <div class="row">
          <Button label={t("push.turnOn")} tone="primary" aria-disabled={busy} onClick={() => attempt(turnOn)} />
        </div>
      )}
      {!why && <ErrorMessage error={error} />}
      {subscriptions.length > 0 && (
        <ul class="push-devices">
          {subscriptions.map((each) => (
            <PushDevice key={each.device} subscription={each} onChange={query.refresh} />
          ))}
        </ul>
      )}
    </>
  );
}

function PushDevice({ subscription, onChange }: { subscription: PushSubscription; onChange(): void }) {
  const { device, browser, system, current, subscribed_at } = subscription;
  const [tested, setTested] = useState(false);
  async function test() {
    setTested(false);
    await request("POST", `me/push/${device}/test`);
    setTested(true);
  }
  async function turnOff() {
    await request("DELETE", `me/push/${device}`);
    onChange();
    if (current && remembered.get()) await forget();
  }
  return (
    <li class="stack">
      <p>
        <strong>{dotted(browser, system) || t("push.unknownDevice")}</strong>{" "}
        <span class="faint">
          {dotted(current && t("push.thisDevice"), t("push.since", { date: dateOf(subscribed_at, false) }))}
        </span>
      </p>
      <div class="row">
        <ActionButton label={t("push.sendTest")} run={test} />
        <ActionButton label={t("push.turnOff")} run={turnOff} />
      </div>
      {tested && (
        <p class="faint" role="status">
          {t("push.testSent")}
        </p>
      )}
    </li>
  );
}
