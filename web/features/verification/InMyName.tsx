import { useState } from "preact/hooks";
import { type Frame, type Lockout, requestWithRetry } from "../../api";
import { Button, LinkButton } from "../../components";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { resetText } from "../disputes/format";
import { type Complaint, ComplaintDialog, type Raised, raiseCase } from "../disputes/RaiseDispute";
import { hasResigned } from "../match/Resign";
import { KeepProof } from "./KeepProof";
import { signed } from "./signing";
import type { StrangeAct } from "./strangeActs";
import type { OwnSeat } from "./useOwnSeat";

interface Props {
  game: Game;
  frames: Frame[];
  frame: Frame;
  seat: OwnSeat;
}

/** Whether it belongs above the board. The rest is a quiet line beside it. */
export const isPressing = ({ act, signedOut, held }: OwnSeat): boolean =>
  signedOut ? held.running || act?.pressing === true : act?.pressing === true;

function actText({ signer, type, move, pressing }: StrangeAct): string {
  if (signer && !pressing) return t("inMyName.earlierDevice");
  return t(signer ? `inMyName.otherKey.${type}` : `inMyName.unsigned.${type}`, { move });
}

/** Tells a player what was done for their seat by another key or by none, and lets them own it or dispute it. */
export function InMyName({ game, frames, frame, seat }: Props) {
  const { held, act, signedOut, lockout } = seat;
  const [asking, setAsking] = useState(false);
  if (frame.status === "seating" || !frame.players.every(Boolean)) return null;
  if (signedOut ? !isPressing(seat) : !act) return null;

  const resigned = signedOut && !act && hasResigned(frames.slice(held.seq), held.seat);
  const what = act ? actText(act) : resigned ? t("inMyName.resignedSince") : "";
  const reset = lockout?.resets.at(-1);
  const alarming = resigned || (act?.pressing && (signedOut || !act.signer || act.type === "resigned"));
  const pressing = isPressing(seat);

  async function raise(complaint: Complaint): Promise<Raised> {
    const raised = await (signedOut ? raiseLockedOut(held, complaint) : raiseCase(frame.id, complaint));
    seat.change({ case: raised.id });
    return raised;
  }

  return (
    <section class={pressing ? "card stack in-my-name" : "stack in-my-name"} aria-label={t("inMyName.title")}>
      {what && (
        <p
          class={alarming ? "refusal" : pressing ? "" : "faint"}
          role={alarming ? "alert" : pressing ? "status" : undefined}
        >
          {what} {act?.signer && pressing && !alarming && t("inMyName.ordinary")}
        </p>
      )}
      {signedOut && <p>{reset ? `${resetText(reset)} ${t("inMyName.lockedOut")}` : t("inMyName.signedOut")}</p>}
      {lockout?.case && (
        <p class="hint" role="status">
          {t(`inMyName.case.${lockout.case.status}`)} {lockout.case.nobody_to_hear && t("disputes.nobodyToHear")}
        </p>
      )}
      <div class="row">
        {!signedOut && held.case ? (
          <LinkButton label={t("disputes.followCase")} href={`/cases/${held.case}`} />
        ) : (
          (!signedOut || (lockout && !lockout.case && !held.case)) && (
            <Button
              label={t(pressing ? "inMyName.raiseCase" : "inMyName.notMe")}
              tone={alarming ? "primary" : pressing ? "" : "quiet"}
              onClick={() => setAsking(true)}
            />
          )
        )}
        {act && (
          <Button label={t("inMyName.thatWasMe")} tone={pressing ? "" : "quiet"} onClick={() => seat.settle(act)} />
        )}
        {signedOut && <LinkButton label={t("common.signIn")} href={`/account?then=/m/${frame.id}`} />}
        {signedOut && frame.complete && <KeepProof player={held.player} match={frame.id} />}
        {signedOut && !act && (
          <Button label={t("calls.dismiss")} tone="quiet" onClick={() => seat.change({ running: false })} />
        )}
      </div>
      {asking && (
        <ComplaintDialog
          {...{ game, frames, frame }}
          seq={act?.type === "acted" ? act.seq : null}
          title={t("inMyName.raiseCase")}
          filled={{ seq: act?.seq ?? null, text: complaintText(act) }}
          raise={raise}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}

const complaintText = (act: StrangeAct | undefined): string =>
  act ? t(`inMyName.complaint.${act.type}`, { move: act.move }) : t("inMyName.complaint.lockedOut");

async function raiseLockedOut(
  { match, player }: OwnSeat["held"],
  { ground, ...complaint }: Complaint,
): Promise<Raised> {
  const body = { ...complaint, ...signed(player, `fairtable-case-1 ${match} ${complaint.key} ${complaint.text}`) };
  const lockout = await requestWithRetry<Lockout>("POST", `matches/${match}/lockout/cases`, body);
  return { id: lockout.case?.id ?? "", locked_out: true };
}
