import { me } from "../../api";
import { Card, LoadingOrError } from "../../components";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { SiteModeration } from "../chat/Moderation";
import { CaseList, WaitingCases } from "./CaseList";
import { useQueue } from "./queue";
import { useOwnCases } from "./useOwnCases";

export function CasesPage() {
  const reader = me.use();
  const queue = useQueue();
  const { answer, error } = useOwnCases(reader ? "me/cases" : null, 10_000);
  const own = answer?.cases.filter(({ id }) => !queue.cases.some((waiting) => waiting.id === id));
  const moderator = reader?.roles.some((role) => role === "arbiter" || role === "admin");
  const official = queue.cases.length > 0 || moderator;
  useTitle(t("common.disputes"));
  return (
    <div class="stack reading">
      <h1>{t("common.disputes")}</h1>
      {official && <WaitingCases queue={queue} />}
      {moderator && <SiteModeration />}
      {(!official || Boolean(own?.length)) && (
        <Card title={t("disputes.yourCases")}>
          {!reader ? (
            <a href="/account">{t("disputes.signInForCases")}</a>
          ) : !own ? (
            <LoadingOrError error={error} />
          ) : own.length ? (
            <CaseList cases={own} />
          ) : (
            <p class="faint">{t("disputes.noOwnCases")}</p>
          )}
        </Card>
      )}
    </div>
  );
}
