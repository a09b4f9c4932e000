import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Frame, request } from "../../api";
import type { Controls } from "../../games";
import { sendAction } from "../verification/signedRequests";

const TIME_TO_SEE = 500;

interface Hands {
  /** There only while the viewer is to act, has had time to see the decision, and has not yet made it. */
  controls: Controls<unknown, unknown> | null;
  yourTurn: boolean;
  /** The viewer has acted, and no frame shows it yet. */
  sending: boolean;
  error: unknown;
}

export function useControls(frame: Frame): Hands {
  const [sent, setSent] = useState<number>();
  const [refused, setRefused] = useState<{ step: number; error: unknown }>();
  const [badReceipt, setBadReceipt] = useState<unknown>();
  const last = useRef({ step: -1, at: -Infinity }).current;
  const newest = useRef(frame);
  newest.current = frame;
  const { id, step, you } = frame;
  const toAct = you !== null && frame.to_act.includes(you);
  const seen = useSeen(toAct ? step : null, last.at);
  const controls = useMemo<Controls<unknown, unknown>>(
    () => ({
      preview: (action) => request("POST", `matches/${id}/preview`, { action }),
      async act(action) {
        if (last.step >= step) return;
        Object.assign(last, { step, at: performance.now() });
        setSent(step);
        setRefused(undefined);
        try {
          // A press that comes late must not answer a decision that the player has not seen.
          const { checked } = await sendAction(newest.current.step === step ? newest.current : frame, action);
          checked.catch(setBadReceipt);
        } catch (error) {
          if (last.step === step) last.step = -1;
          setSent((latest) => (latest === step ? undefined : latest));
          setRefused({ step, error });
          throw error;
        }
      },
    }),
    [id, step, you],
  );
  const yourTurn = toAct && sent !== step;
  return {
    controls: yourTurn && seen ? controls : null,
    yourTurn,
    sending: toAct && sent === step,
    // A refusal for coming too late is about the step before, so it is shown for one step more.
    error: refused && step <= refused.step + 1 ? refused.error : badReceipt,
  };
}

/**
 * False while a press could still be meant for the decision before: just after the viewer's last action,
 * and just after one decision of theirs has replaced another, as a new pack of cards does.
 */
function useSeen(decision: number | null, actedAt: number): boolean {
  const state = useRef({ decision, from: 0 }).current;
  const [, redraw] = useState({});
  if (decision !== null && decision !== state.decision) {
    const replaces = state.decision === decision - 1;
    Object.assign(state, { decision, from: (replaces ? performance.now() : actedAt) + TIME_TO_SEE });
  }
  const wait = state.from - performance.now();
  useEffect(() => {
    if (wait <= 0) return;
    const timer = setTimeout(() => redraw({}), state.from - performance.now());
    return () => clearTimeout(timer);
  });
  return wait <= 0;
}
