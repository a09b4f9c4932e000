import { type Site, useQuery } from "../../api";
import { PageStatus } from "../../components";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { FormattedText } from "../tournament/page/FormattedText";

export function PrivacyPage() {
  const { answer, error } = useQuery<Site>("site");
  useTitle(answer && t("site.privacy"));
  if (!answer) return <PageStatus error={error} />;
  return (
    <article class="card stack reading">
      <h1>{t("site.privacy")}</h1>
      {answer.has_privacy ? <FormattedText nodes={answer.privacy} /> : <p>{t("site.noPrivacy")}</p>}
      <a href="/account">{t("site.ownData")}</a>
    </article>
  );
}
