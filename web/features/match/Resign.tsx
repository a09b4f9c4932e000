import { useState } from "preact/hooks";
import { requestWithRetry } from "../../api/request";
import { Dialog } from "../../components/Dialog";
import { ErrorMessage, useAttempt } from "../../components/forms";
import { Icon } from "../../components/Icon";
import { t } from "../../i18n";
import { checkReceipt } from "../verification/checkReceipt";

export function Resign({ match }: { match: string }) {
  const [asking, setAsking] = useState(false);
  const { attempt, error } = useAttempt();
  async function resign() {
    await checkReceipt(await requestWithRetry("POST", `matches/${match}/resign`), match, "resigned", { by: "player" });
    setAsking(false);
  }
  return (
    <>
      <button type="button" class="button" onClick={() => setAsking(true)}>
        <Icon name="flag" />
        {t("match.resign")}
      </button>
      {asking && (
        <Dialog title={t("match.resignThisGame")} onClose={() => setAsking(false)}>
          <ErrorMessage error={error} />
          <div class="row">
            <button type="button" class="button" onClick={() => setAsking(false)}>
              {t("match.playOn")}
            </button>
            <button type="button" class="button danger" onClick={() => attempt(resign)}>
              {t("match.yesResign")}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
