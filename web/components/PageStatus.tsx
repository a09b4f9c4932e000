import type { ComponentChildren } from "preact";
import { Problem } from "../api";
import { t } from "../i18n";
import { explain } from "../i18n/refusals";
import { useTitle } from "../router";

/** A whole page that is still loading, or could not be had. Its children are other ways on. */
export function PageStatus({ error, children }: { error?: unknown; children?: ComponentChildren }) {
  const signedOut = error instanceof Problem && ["no_token", "bad_token"].includes(error.code);
  const title = signedOut ? t("common.signInToSee") : error ? explain(error) : null;
  useTitle(title);
  return error ? (
    <div class="card stack narrow">
      <h1>{title}</h1>
      {signedOut && <a href={`/account?then=${location.pathname}`}>{t("common.signIn")}</a>}
      {children}
      <a href="/">{t("common.toLobby")}</a>
    </div>
  ) : (
    <p class="loading faint" role="status">
      {t("common.loading")}
    </p>
  );
}

/** The alert is always there, so that a screen reader hears the banner appear. */
export const ReconnectingBanner = ({ shown }: { shown: boolean }) => (
  <div role="alert">{shown && <p class="banner">{t("common.reconnecting")}</p>}</div>
);
