import { useEffect, useState } from "preact/hooks";
import { type Frame, type FrameStream, isSlow, me, useFrames } from "../../api";
import { Button, Checkbox, Dialog, ErrorMessage, ReconnectingBanner, ViewerCount } from "../../components";
import { type Game, gameOfMatch, useGame } from "../../games";
import { t } from "../../i18n";
import { getPreference, setPreference } from "../../preferences";
import { useTitle } from "../../router";
import { KeepYourGames } from "../account/KeepYourGames";
import { EvaluationBar } from "../analysis/EvaluationBar";
import { useSteadyPage } from "../calls/useCalls";
import { ChatAlert, TableChat, useTableChat } from "../chat/TableChat";
import { RaiseDispute } from "../disputes/RaiseDispute";
import { PushOffer } from "../notices/PushOffer";
import { BetweenRounds } from "../tournament/BetweenRounds";
import { useEntryKey } from "../verification/entryRequests";
import { InMyName, isPressing } from "../verification/InMyName";
import { KeepProof } from "../verification/KeepProof";
import { useOwnSeat } from "../verification/useOwnSeat";
import { absenceIn, headlineOf } from "./headline";
import { MatchLayout, namesIn } from "./MatchLayout";
import { ClosedTable, MatchResult } from "./MatchResult";
import { MatchStatus } from "./MatchStatus";
import { NextGame } from "./NextGame";
import { OpenAgain } from "./OpenAgain";
import { hasLeft, Resign } from "./Resign";
import { Seating } from "./Seating";
import { SeatMoved, seatHasMoved } from "./SeatMoved";
import { Share } from "./Share";
import { isKeptOut } from "./strangers";
import { TakenBack } from "./TakenBack";
import { useControls } from "./useControls";
import { useHeldNames } from "./useHeldNames";
import { usePlayback } from "./usePlayback";

export function MatchPage({ id }: { id: string }) {
  const stream = useFrames(id, me.use()?.id);
  const newest = stream.frames.at(-1);
  const { game, error } = useGame(gameOfMatch(id));
  return (
    <>
      <ReconnectingBanner shown={stream.reconnecting} />
      {newest && game ? (
        <MatchView game={game} frame={newest} stream={stream} />
      ) : (
        <MatchStatus id={id} error={error ?? stream.error} />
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
  const slow = isSlow(frame.clock);
  const reader = me.use()?.id;
  // Someone who lost by forfeit never sat down.
  const seat = frame.you ?? (reader && frame.reserved?.includes(reader) ? frame.reserved.indexOf(reader) : null);
  const party = seat !== null;
  const moved = seatHasMoved(frames, reader);
  const chat = useTableChat(frame, party && !moved);
  const ownSeat = useOwnSeat(frames, frame);
  const inMyName = ownSeat && !moved && <InMyName game={game} frames={frames} frame={frame} seat={ownSeat} />;
  const shown = frames[playback.seq - 1];
  const expected = useHeldNames(frame);
  const names = namesIn(frame, expected);
  const out = hasLeft(frames, frame.you);
  const headline = headlineOf(frame, names, { seat, yourTurn, sending, out });
  useTitle(yourTurn ? `● ${headline}` : headline, game.title());
  useSteadyPage(playing);
  useEntryKey(frame);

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
      <MatchResult frame={frame} headline={headline} keptOut={isKeptOut(frame, frames)}>
        <OpenAgain frame={frame} frames={frames} />
      </MatchResult>
    ) : !frame.players.every(Boolean) ? (
      <ClosedTable
        frame={frame}
        headline={headline}
        absence={absenceIn(frame, names, seat)}
        justNow={frame.seq > caughtUpAt}
      />
    ) : playback.atEnd && yourTurn ? (
      <p class="turn yours">{headline}</p>
    ) : playback.atEnd && slow && frame.you !== null && frame.status === "playing" && !sending ? (
      <NextGame here={frame.id}>
        <p class="turn">{headline}</p>
      </NextGame>
    ) : playback.atEnd ? (
      <OpenAgain frame={frame} frames={frames}>
        <p class="turn">{headline}</p>
      </OpenAgain>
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
          {chat && <ChatAlert chat={chat} />}
          {ownSeat && isPressing(ownSeat) && inMyName}
          {notice}
          {slow && frame.you !== null && frame.status !== "playing" && <NextGame here={frame.id} />}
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
      {chat && <TableChat frame={frame} chat={chat} />}
      <div class="row">
        {playing && !out && <Resign frame={frame} />}
        <Button label={t("common.rules")} onClick={() => setReading(true)} />
        {playing && !out && <Checkbox label={t("match.hints")} checked={hints} onChange={chooseHints} />}
        {!playing && !frame.closed && frame.players.every(Boolean) && <Share match={frame.id} />}
        {!ended && <ViewerCount count={stream.viewers} />}
      </div>
      {party && !frame.closed && (playing || frame.status === "over" || (ended && frame.tournament)) && (
        <div class="row">
          {reader && frame.complete && <KeepProof player={reader} match={frame.id} />}
          <RaiseDispute game={game} frames={frames} frame={frame} seq={playback.atEnd ? null : playback.seq} />
        </div>
      )}
      {ownSeat && !isPressing(ownSeat) && inMyName}
      {slow && frame.you !== null && !ended && (
        <>
          <PushOffer of="turn" />
          <KeepYourGames />
        </>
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
