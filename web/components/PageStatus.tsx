import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../api";
import { t } from "../i18n";
import { explain } from "../i18n/refusals";
import { useTitle } from "../router";

const SLOW_MS = 3000;

/** A whole page that is still loading, or could not be had. Its children are other ways on. */
export function PageStatus({ error, children }: { error?: unknown; children?: ComponentChildren }) {
  const signedOut = error instanceof Problem && ["no_token", "bad_token"].includes(error.code);
  const missingGame = error instanceof Problem && error.code === "game_not_installed" && error.params.game;
  const refusal = missingGame ? t("common.gameNotInstalled", { game: missingGame }) : error ? explain(error) : null;
  const title = signedOut ? t("common.signInToSee") : refusal;
  useTitle(title);
  return error ? (
    <div class="card stack narrow">
      <h1>{title}</h1>
      {missingGame && <p>{t("common.gameDataKept")}</p>}
      {signedOut && <a href={`/account?then=${location.pathname}`}>{t("common.signIn")}</a>}
      {children}
      <a href="/">{t("common.toLobby")}</a>
    </div>
  ) : (
    <Loading />
  );
}

export function Loading() {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <p class="loading faint" role="status">
      {t(slow ? "common.stillLoading" : "common.loading")}
    </p>
  );
}

/** The alert is always there, so that a screen reader hears the banner appear. */
export const ReconnectingBanner = ({ shown }: { shown: boolean }) => (
  <div role="alert">{shown && <p class="banner">{t("common.reconnecting")}</p>}</div>
);
