import { useState } from "preact/hooks";
import type { Frame } from "../../api";
import { Button, Dialog, ErrorMessage, useAttempt } from "../../components";
import { t } from "../../i18n";
import { sendResignation } from "../verification/signedRequests";

/** Whether the seat has resigned or lost on time. A larger table may go on without it. */
export const hasLeft = (frames: Frame[], seat: number | null): boolean =>
  frames.some(({ cause, effects }) => {
    const leaving = cause === "resigned" || cause === "timed_out";
    return (
      leaving && (effects as { type: string; seat: number }[]).some((one) => one.type === cause && one.seat === seat)
    );
  });

/** By the player's own act, as the record has it: not by a director's or the host's. */
export const hasResigned = (frames: Frame[], seat: number): boolean =>
  hasLeft(
    frames.filter(({ cause, removal }) => cause === "resigned" && !removal),
    seat,
  );

export function Resign({ frame }: { frame: Frame }) {
  const [asking, setAsking] = useState(false);
  const { attempt, error } = useAttempt();
  async function resign() {
    await sendResignation(frame);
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
