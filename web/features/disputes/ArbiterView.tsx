import { useState } from "preact/hooks";
import { type Case, type Evidence, usePostQuery } from "../../api";
import { Button, LoadingOrError } from "../../components";
import { type Game, useGame } from "../../games";
import { t } from "../../i18n";
import { CaseChat } from "../chat/CaseChat";
import { MatchLayout } from "../match/MatchLayout";
import { usePlayback } from "../match/usePlayback";
import { CaseHistory, type Send } from "./CaseHistory";
import { EvidenceSummary } from "./EvidenceSummary";
import { FairPlaySection } from "./FairPlay";
import { namesOf } from "./format";
import { RulingForm } from "./RulingForm";
import { SeatSwitch } from "./SeatSwitch";
import { Timeline } from "./Timeline";

/** The arbiter's side of a case. Only the public's view is ever fetched unasked. */
export function ArbiterView({ dispute, send }: { dispute: Case; send: Send }) {
  const progress = [dispute.steps.length, dispute.match_status];
  const { answer: evidence, error } = usePostQuery<Evidence>(`cases/${dispute.id}/evidence`, {}, progress);
  const { game, error: noGame } = useGame(dispute.game);
  const newest = evidence?.frames.at(-1);
  return (
    <>
      <blockquote dir="auto">
        {dispute.steps.findLast(({ type }) => type === "raised" || type === "appealed")?.text}
      </blockquote>
      {evidence && game ? (
        <EvidenceView dispute={dispute} game={game} open={evidence} />
      ) : (
        <LoadingOrError error={noGame ?? error} />
      )}
      <FairPlaySection dispute={dispute} />
      {dispute.may_rule && <CaseChat id={dispute.id} />}
      <div class="columns">
        <CaseHistory dispute={dispute} send={send} />
        {dispute.may_rule && newest && <RulingForm key={dispute.status} dispute={dispute} frame={newest} send={send} />}
      </div>
    </>
  );
}

function EvidenceView({ dispute, game, open }: { dispute: Case; game: Game; open: Evidence }) {
  const [seen, setSeen] = useState<Evidence | null>(null);
  const { frames } = seen ?? open;
  const playback = usePlayback(game, frames, dispute.seq);
  const there = playback.seq === playback.stops.find((stop) => stop >= dispute.seq);
  const notice = (
    <>
      <SeatSwitch dispute={dispute} seat={seen?.seat ?? null} onSee={setSeen} />
      <Button
        label={t(there ? "disputes.atDisputedMoment" : "disputes.toDisputedMoment")}
        tone="turn"
        aria-disabled={there}
        onClick={() => playback.goToSeq(dispute.seq)}
      />
    </>
  );
  return (
    <>
      <MatchLayout game={game} playback={playback} linked notice={notice} viewer={seen?.seat} />
      <div class="with-sidebar evidence">
        <Timeline game={game} evidence={open} names={namesOf(dispute)} disputed={dispute.seq} playback={playback} />
        <EvidenceSummary evidence={open} names={namesOf(dispute)} />
      </div>
    </>
  );
}
