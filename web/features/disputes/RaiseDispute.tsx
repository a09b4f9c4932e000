import { useEffect, useState } from "preact/hooks";
import { type Case, type Frame, me, type Receipt, randomText, requestWithRetry } from "../../api";
import {
  Button,
  Checkbox,
  Dialog,
  type Fields,
  FormDialog,
  LinkButton,
  RadioGroup,
  requiredText,
  Select,
  TextArea,
} from "../../components";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { namesIn } from "../match/MatchLayout";
import { useReceipts } from "../verification/useReceipts";
import { CaseStatus } from "./CaseList";
import { type Ground, runs, waits } from "./case";
import { useOwnCases } from "./useOwnCases";

// A receipt vouches for every event before it, so the latest are enough.
const RECEIPTS = 20;

interface Props {
  game: Game;
  frames: Frame[];
  frame: Frame;
  /** The move being looked at, unless it is the latest. */
  seq: number | null;
}

export interface Complaint {
  seq: number | null;
  ground: Ground;
  text: string;
  receipts: Receipt[];
  stop_clocks: boolean;
  key: string;
}

/** A locked-out player cannot open a case's page, so the table tells them how it stands. */
export type Raised = Case | { id: string; locked_out: true };

export const raiseCase = (match: string, complaint: Complaint): Promise<Case> =>
  requestWithRetry<Case>("POST", `matches/${match}/cases`, complaint);

/** A player's way to the arbiter, and back to the cases of this table. */
export function RaiseDispute(props: Props) {
  const { frames, frame } = props;
  const [asking, setAsking] = useState(false);
  const [every, setEvery] = useState<number>();
  const { answer, refresh } = useOwnCases(`matches/${frame.id}/cases`, every);
  const acts = frames.filter(({ cause }) => cause === "ruled" || cause === "paused").length;
  // As a clean-up it runs at each change, but not at first.
  useEffect(() => refresh, [acts]);
  useEffect(() => setEvery(answer?.cases.some(waits) ? 3000 : undefined), [answer]);
  const reader = me.use()?.id;
  const title = frame.tournament ? t("disputes.callArbiter") : t("disputes.dispute");
  const raise = (complaint: Complaint) => raiseCase(frame.id, complaint).finally(refresh);
  return (
    <>
      <Button label={title} icon="scales" onClick={() => setAsking(true)} />
      {answer?.cases.map((dispute) => (
        <p key={dispute.id} class="row spread followed">
          <a href={`/cases/${dispute.id}`}>
            {dispute.claimant.id === reader
              ? t("disputes.followCase")
              : t("disputes.caseRaisedBy", { name: dispute.claimant.name })}
          </a>
          <CaseStatus dispute={dispute} />
        </p>
      ))}
      {asking && <ComplaintDialog {...props} title={title} raise={raise} onClose={() => setAsking(false)} />}
    </>
  );
}

interface DialogProps extends Props {
  title: string;
  /** For something that was done in the player's name. */
  filled?: { seq: number | null; text: string };
  raise(complaint: Complaint): Promise<Raised>;
  onClose(): void;
}

export function ComplaintDialog(props: DialogProps) {
  const { game, frames, frame, filled, onClose } = props;
  const [names, running] = [namesIn(frame), runs(frame.status)];
  const moves = frames
    .flatMap((one) => {
      const move = game.moves(one, frames[one.seq - 2]).find(({ seat }) => seat !== null);
      return move ? [{ seq: one.seq, text: `${names[move.seat ?? 0]}: ${move.text}` }] : [];
    })
    .map(({ seq, text }, index): [number, string] => [seq, `${index + 1}. ${text}`])
    .reverse();
  const [seq, setSeq] = useState(moves.find(([at]) => at <= (props.seq ?? 0))?.[0] ?? 0);
  const [ground, setGround] = useState<Ground>(filled ? "impersonation" : running ? "clock" : "result");
  const [stop, setStop] = useState(true);
  const [key] = useState(randomText);
  const [raised, setRaised] = useState<Case>();
  const receipts = useReceipts(frame.id).slice(-RECEIPTS);
  const stoppable = frame.tournament !== null && frame.status === "playing";

  async function raise(fields: Fields) {
    const about = filled ? filled.seq : seq || null;
    const opened = await props.raise({
      seq: about,
      ground,
      text: requiredText(fields),
      receipts,
      stop_clocks: stop,
      key,
    });
    // With the clocks stopped, the table itself says what has happened.
    if ("locked_out" in opened || opened.clocks_stopped) onClose();
    else setRaised(opened);
  }

  return raised ? (
    <Dialog key="sent" title={t("disputes.yourCaseIsOpen")} onClose={onClose}>
      {running && (
        <p class="hint">
          {raised.not_stopped && t(`disputes.notStopped.${raised.not_stopped}`)} {t("disputes.gameGoesOn")}
        </p>
      )}
      {raised.nobody_to_hear && <p class="hint">{t("disputes.nobodyToHear")}</p>}
      <div class="row">
        <Button label={t("disputes.backToTable")} onClick={onClose} />
        <LinkButton label={t("disputes.followCase")} href={`/cases/${raised.id}`} />
      </div>
    </Dialog>
  ) : (
    <FormDialog title={props.title} onClose={onClose} submit={t("disputes.send")} onSubmit={raise}>
      {!filled && (
        <RadioGroup
          label={t("disputes.groundQuestion")}
          options={(["clock", "deck", "result", "conduct", "impersonation", "other"] as const)
            .filter((one) => one !== "deck" || frame.commitment)
            .map((one) => [one, t(`disputes.ground.${one}`)])}
          value={ground}
          onChange={setGround}
        />
      )}
      {!filled && moves.length > 0 && (
        <Select
          label={t("disputes.moveQuestion")}
          options={[[0, t("disputes.latestPosition")], ...moves]}
          value={seq}
          onChange={setSeq}
        />
      )}
      <TextArea label={t("disputes.textQuestion")} initial={filled?.text} />
      {stoppable && (
        <div>
          <Checkbox label={t("disputes.stopClocks")} checked={stop} onChange={setStop} />
          <p class="faint">{t("disputes.stopClocksNote")}</p>
        </div>
      )}
      {running && !frame.tournament && <p class="hint">{t("disputes.friendlyGameNote")}</p>}
      {receipts.length > 0 && <p class="faint">{t("disputes.receiptsAttached", { count: receipts.length })}</p>}
    </FormDialog>
  );
}
