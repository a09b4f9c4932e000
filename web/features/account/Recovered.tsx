import { useEffect, useRef } from "preact/hooks";
import { me } from "../../api";
import { ActionButton, LinkButton } from "../../components";
import { t } from "../../i18n";
import { continueAfterSignIn } from "./afterSignIn";
import { RecoveryCodes } from "./RecoveryCodes";

export function Recovered({ by }: { by: "link" | "code" }) {
  const username = me.use()?.username;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <div class="stack reading">
      <section class="card stack">
        <h1 ref={heading} tabIndex={-1}>
          {t("recovery.done")}
        </h1>
        <p>
          {t("recovery.signedIn")} {t(`recovery.after.${by}`)}
        </p>
        <div class="row">
          <ActionButton label={t("recovery.continue")} tone="primary" run={continueAfterSignIn} />
          <LinkButton label={t("account.account")} href="/account" />
        </div>
      </section>
      {username && <RecoveryCodes username={username} />}
    </div>
  );
}
