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
