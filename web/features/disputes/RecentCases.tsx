import { type Cases, useQuery } from "../../api";
import { Card } from "../../components";
import { t } from "../../i18n";
import { CaseList } from "./CaseList";

const SHOWN = 3;

/** On the reader's account, if they have had a case. */
export function RecentCases() {
  const cases = useQuery<Cases>("me/cases").answer?.cases ?? [];
  if (!cases.length) return null;
  return (
    <Card title={t("disputes.yourCases")}>
      <CaseList cases={cases.slice(0, SHOWN)} />
      {cases.length > SHOWN && <a href="/cases">{t("disputes.allYourCases")}</a>}
    </Card>
  );
}
