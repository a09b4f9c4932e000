import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Frame, isSlow, type OpenedMatch, onOurClock, requestWithRetry } from "../../api";
import { ActionButton } from "../../components";
import { t } from "../../i18n";
import { steadyNow } from "../../steadyClock";
import { moveTo } from "./MatchResult";
import { idleStrangers } from "./strangers";

const FIRST_MOVE = 20_000;

/** For a table's creator, when a stranger has sat down and has not made a move. Otherwise it shows its children. */
export function OpenAgain(props: { frame: Frame; frames: Frame[]; children?: ComponentChildren }) {
  const { frame, frames } = props;
  const [, wake] = useState(0);
  const from = offeredFrom(frame, frames);
  useEffect(() => {
    if (!from) return;
    const timer = setTimeout(() => wake(steadyNow()), from - steadyNow() + 100);
    return () => clearTimeout(timer);
  }, [from]);
  if (from === null || steadyNow() < from) return <>{props.children}</>;
  const open = async () => moveTo((await requestWithRetry<OpenedMatch>("POST", `matches/${frame.id}/reopen`)).id);
  const action = { label: t("match.openAgain"), run: open };
  if (frame.status === "over") return <ActionButton {...action} warning={t("match.openAgainWithout")} />;
  return (
    <ActionButton {...action} prompt={t("match.openAgainNoMove")} tone="turn" warning={t("match.openAgainAnnuls")} />
  );
}

function offeredFrom(frame: Frame, frames: Frame[]): number | null {
  const own = frame.you !== null && frame.players[frame.you]?.id === frame.creator;
  if (!own || frame.next || frame.reason === "ruling") return null;
  const over = frame.status === "over";
  const start = frames.find((one) => one.players.every(Boolean));
  if (!start || !idleStrangers(frame, frames).some((seat) => over || frame.to_act.includes(seat))) return null;
  if (over) return 0;
  return isSlow(frame.clock) ? null : onOurClock(start.at) + FIRST_MOVE;
}
