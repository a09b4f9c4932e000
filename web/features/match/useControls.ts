import { useMemo, useState } from "preact/hooks";
import { type Frame, randomText, request, requestWithRetry } from "../../api";
import type { Controls } from "../../games";
import { checkReceipt } from "../verification/checkReceipt";

// Long enough to ride out a restart. The step and the key make a late or repeated action harmless.
const TRIES = 200;

/** The viewer's hands on the board: there only while they are to act and have not yet done so. */
export function useControls(frame: Frame): { controls: Controls<unknown, unknown> | null; error: unknown } {
  const [sent, setSent] = useState<number>();
  const [refused, setRefused] = useState<{ step: number; error: unknown }>();
  const [badReceipt, setBadReceipt] = useState<unknown>();
  const { id, step, you } = frame;
  const mayAct = frame.you !== null && frame.to_act.includes(frame.you) && sent !== step;
  const controls = useMemo<Controls<unknown, unknown>>(
    () => ({
      preview: (action) => request("POST", `matches/${id}/preview`, { action }),
      async act(action) {
        setSent(step);
        setRefused(undefined);
        try {
          const sending = { step, action, key: randomText() };
          const answer = await requestWithRetry("POST", `matches/${id}/actions`, sending, TRIES);
          // The move stands whatever its receipt is worth, so the board does not wait for the check.
          checkReceipt(answer, id, "acted", { ...sending, seat: you, by: "player" }).catch(setBadReceipt);
        } catch (error) {
          setSent(undefined);
          setRefused({ step, error });
          throw error;
        }
      },
    }),
    [id, step, you],
  );
  // A refusal for coming too late is about the step before, so it is shown for one step more.
  return {
    controls: mayAct ? controls : null,
    error: refused && step <= refused.step + 1 ? refused.error : badReceipt,
  };
}
