import { useEffect, useState } from "preact/hooks";
import { type Frame, type FrameStream, me, Problem, useFrames } from "../../api";
import { Button, Checkbox, Dialog, ErrorMessage, PageStatus, ReconnectingBanner, ViewerCount } from "../../components";
import { type Game, gameNamed } from "../../games";
import { t } from "../../i18n";
import { getPreference, setPreference } from "../../preferences";
import { useTitle } from "../../router";
import { EvaluationBar } from "../analysis/EvaluationBar";
import { useSteadyPage } from "../calls/useCalls";
import { RaiseDispute } from "../disputes/RaiseDispute";
import { BetweenRounds } from "../tournament/BetweenRounds";
import { DownloadReceipts } from "../verification/DownloadReceipts";
import { absenceIn, headlineOf } from "./headline";
import { MatchLayout, namesIn } from "./MatchLayout";
import { ClosedTable, MatchResult } from "./MatchResult";
import { hasLeft, Resign } from "./Resign";
import { Seating } from "./Seating";
import { SeatMoved, seatHasMoved } from "./SeatMoved";
import { Share } from "./Share";
import { TakenBack } from "./TakenBack";
import { useControls } from "./useControls";
import { useHeldNames } from "./useHeldNames";
import { usePlayback } from "./usePlayback";

export function MatchPage({ id }: { id: string }) {
  const stream = useFrames(id, me.use()?.id);
  const newest = stream.frames.at(-1);
  const game = newest && gameNamed(newest.game);
  return (
    <>
      <ReconnectingBanner shown={stream.reconnecting} />
      {newest && game ? (
        <MatchView game={game} frame={newest} stream={stream} />
      ) : (
        <PageStatus error={stream.error ?? (newest && new Problem({ code: "not_found" }))} />
      )}
    </>
  );
}

function MatchView({ game, frame, stream }: { game: Game; frame: Frame; stream: FrameStream }) {
  const { frames, lag, caughtUpAt } = stream;
  const playback = usePlayback(game, frames, null);
  const { controls, yourTurn, sending, error } = useControls(frame);
  const [hints, setHints] = useState(getPreference(`hints.${game.id}`) !== "no");
  const [reading, setReading] = useState(false);
  const playing = frame.you !== null && (frame.status === "playing" || frame.status === "paused");
  const finished = frame.status === "over" && frame.players.every(Boolean) && !frame.closed;
  const ended = frame.status === "over" || frame.status === "abandoned";
  const reader = me.use()?.id;
  // Someone who lost by forfeit never sat down.
  const seat = frame.you ?? (reader && frame.reserved?.includes(reader) ? frame.reserved.indexOf(reader) : null);
  const party = seat !== null;
  const moved = seatHasMoved(frames, reader);
  const shown = frames[playback.seq - 1];
  const expected = useHeldNames(frame);
  const names = namesIn(frame, expected);
  const out = hasLeft(frames, frame.you);
  const headline = headlineOf(frame, names, { seat, yourTurn, sending, out });
  useTitle(yourTurn ? `● ${headline}` : headline, game.title());
  useSteadyPage(playing);

  useEffect(() => {
    if (finished && frame.you !== null && !getPreference(`hints.${game.id}`)) setPreference(`hints.${game.id}`, "no");
  }, [finished]);
  // Looking back through the moves must never cost a player their turn.
  useEffect(() => {
    if (yourTurn && !playback.atEnd) playback.goTo(Infinity);
  }, [yourTurn, frame.step]);

  function chooseHints(wanted: boolean) {
    setHints(wanted);
    setPreference(`hints.${game.id}`, wanted ? "yes" : "no");
  }

  const notice =
    frame.tournament && moved ? (
      <SeatMoved tournament={frame.tournament} />
    ) : frame.tournament && frame.closed ? (
      <TakenBack frame={frame} id={frame.tournament} party={party} />
    ) : frame.status === "seating" ? (
      <Seating game={game} frame={frame} expected={expected} />
    ) : finished ? (
      <MatchResult frame={frame} headline={headline} />
    ) : !frame.players.every(Boolean) ? (
      <ClosedTable
        frame={frame}
        headline={headline}
        absence={absenceIn(frame, names, seat)}
        justNow={frame.seq > caughtUpAt}
      />
    ) : playback.atEnd ? (
      <p class={yourTurn ? "turn yours" : "turn"}>{headline}</p>
    ) : (
      <Button label={t("match.toCurrentPosition")} tone="turn" onClick={() => playback.goTo(Infinity)} />
    );

  return (
    <MatchLayout
      game={game}
      playback={playback}
      live={{ lag, caughtUpAt, controls, hints: hints && playing }}
      linked={!playing}
      expected={expected}
      notice={
        <>
          {notice}
          {!party && !moved && !frame.closed && shown && frame.players.every(Boolean) && (
            <EvaluationBar frame={shown} />
          )}
          {frame.tournament && ended && !moved && <BetweenRounds id={frame.tournament} match={frame.id} />}
          <ErrorMessage error={error} game={game} />
          <p class="unseen" role="status">
            {yourTurn || frame.places || frame.status === "paused" ? headline : ""}
          </p>
        </>
      }
    >
      <div class="row">
        {playing && !out && <Resign match={frame.id} />}
        <Button label={t("common.rules")} onClick={() => setReading(true)} />
        {playing && !out && <Checkbox label={t("match.hints")} checked={hints} onChange={chooseHints} />}
        {!playing && !frame.closed && frame.players.every(Boolean) && <Share match={frame.id} />}
        {!ended && <ViewerCount count={stream.viewers} />}
      </div>
      {party && !frame.closed && (playing || frame.status === "over" || (ended && frame.tournament)) && (
        <div class="row">
          <DownloadReceipts match={frame.id} />
          <RaiseDispute game={game} frames={frames} frame={frame} seq={playback.atEnd ? null : playback.seq} />
        </div>
      )}
      {reading && (
        <Dialog title={`${game.title()} — ${t("common.rules")}`} roomy onClose={() => setReading(false)}>
          <Button label={t("match.backToGame")} tone="primary pinned" onClick={() => setReading(false)} />
          <div class="prose">
            <game.Rules />
          </div>
        </Dialog>
      )}
    </MatchLayout>
  );
}
