import { useState } from "preact/hooks";
import { type Frame, requestWithRetry } from "../../api";
import { Button, Dialog, ErrorMessage, useAttempt } from "../../components";
import { t } from "../../i18n";
import { checkReceipt } from "../verification/checkReceipt";

/** Whether the seat has resigned or lost on time. A race goes on without it. */
export const hasLeft = (frames: Frame[], seat: number | null): boolean =>
  frames.some(({ cause, effects }) => {
    const leaving = cause === "resigned" || cause === "timed_out";
    return (
      leaving && (effects as { type: string; seat: number }[]).some((one) => one.type === cause && one.seat === seat)
    );
  });

export function Resign({ match }: { match: string }) {
  const [asking, setAsking] = useState(false);
  const { attempt, error } = useAttempt();
  async function resign() {
    await checkReceipt(await requestWithRetry("POST", `matches/${match}/resign`), match, "resigned", { by: "player" });
    setAsking(false);
  }
  return (
    <>
      <Button label={t("match.resign")} icon="flag" onClick={() => setAsking(true)} />
      {asking && (
        <Dialog title={t("match.resignThisGame")} onClose={() => setAsking(false)}>
          <ErrorMessage error={error} />
          <div class="row">
            <Button label={t("match.playOn")} onClick={() => setAsking(false)} />
            <Button label={t("match.yesResign")} tone="danger" onClick={() => attempt(resign)} />
          </div>
        </Dialog>
      )}
    </>
  );
}
