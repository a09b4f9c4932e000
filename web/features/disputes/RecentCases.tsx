import { Card } from "../../components";
import { t } from "../../i18n";
import { CaseList } from "./CaseList";
import { useOwnCases } from "./useOwnCases";

const SHOWN = 3;

/** On the reader's account, if they have had a case. */
export function RecentCases() {
  const cases = useOwnCases("me/cases").answer?.cases ?? [];
  if (!cases.length) return null;
  return (
    <Card title={t("disputes.yourCases")}>
      <CaseList cases={cases.slice(0, SHOWN)} />
      {cases.length > SHOWN && <a href="/cases">{t("disputes.allYourCases")}</a>}
    </Card>
  );
}
