import { t } from "../i18n";
import { explain } from "../i18n/refusals";
import { useTitle } from "../router";

/** A whole page that is still loading, or could not be had. */
export function PageStatus({ error }: { error?: unknown }) {
  useTitle(error ? explain(error) : null);
  return error ? (
    <div class="card stack narrow">
      <h1>{explain(error)}</h1>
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
