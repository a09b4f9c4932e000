import { useEffect, useState } from "preact/hooks";
import { me } from "../../api/session";
import { type Frame, Problem } from "../../api/shapes";
import { type Following, useFrames } from "../../api/useFrames";
import { Dialog } from "../../components/Dialog";
import { Refusal, Tick } from "../../components/forms";
import { Notice } from "../../components/PageStatus";
import { Viewers } from "../../components/ViewerCount";
import { gameNamed } from "../../games";
import type { Game } from "../../games/game";
import { listed, phrasebook } from "../../i18n";
import { words as common, verdict } from "../../i18n/format";
import { recall, remember } from "../../preferences";
import { useTitle } from "../../router";
import { EvaluationBar } from "../analysis/EvaluationBar";
import { Dispute } from "../disputes/RaiseDispute";
import { Between } from "../tournament/BetweenRounds";
import { DownloadReceipts } from "../verification/DownloadReceipts";
import { namesIn, Stage } from "./MatchLayout";
import { Closed, Ending } from "./MatchResult";
import { Resign } from "./Resign";
import { Seating } from "./Seating";
import { Share } from "./Share";
import { useControls } from "./useControls";
import { useReel } from "./usePlayback";

const words = phrasebook({
  yourTurn: ["Your turn", "Ваш ход"],
  waitingFor: [(names: string) => `Waiting for ${names}`, (names: string) => `Ждём хода: ${names}`],
  seating: ["Waiting for players", "Ждём игроков"],
  wait: ["One moment…", "Секунду…"],
  paused: ["The clocks are stopped", "Часы остановлены"],
  abandoned: ["This table has closed", "Стол закрыт"],
  absent: ["Not everyone came", "Пришли не все"],
  present: ["Back to the current position", "К текущей позиции"],
  hints: ["Hints", "Подсказки"],
  close: ["Back to the game", "Вернуться к партии"],
});

export function Match({ id }: { id: string }) {
  const following = useFrames(id, me.use()?.id);
  const newest = following.frames.at(-1);
  const game = newest && gameNamed(newest.game);
  return (
    <>
      <div role="alert">{following.reconnecting && <p class="banner">{common.reconnecting}</p>}</div>
      {newest && game ? (
        <Table game={game} frame={newest} following={following} />
      ) : (
        <Notice error={following.error ?? (newest && new Problem({ code: "not_found" }))} />
      )}
    </>
  );
}

function Table({ game, frame, following }: { game: Game; frame: Frame; following: Following }) {
  const { frames, lag, caughtUpAt } = following;
  const reel = useReel(game, frames, null);
  const { controls, error } = useControls(frame);
  const [hints, setHints] = useState(recall(`hints.${game.id}`) !== "no");
  const [reading, setReading] = useState(false);
  const playing = frame.you !== null && (frame.status === "playing" || frame.status === "paused");
  const finished = frame.status === "over" && frame.players.every(Boolean);
  const ended = frame.status === "over" || frame.status === "abandoned";
  const reader = me.use()?.id;
  // Someone who lost by forfeit never sat down.
  const party = frame.you !== null || (reader !== undefined && frame.reserved?.includes(reader));
  const shown = frames[reel.seq - 1];
  const headline = headlineOf(frame, controls !== null);
  useTitle(controls ? `● ${headline}` : headline, game.title());

  useEffect(() => {
    if (finished && frame.you !== null && !recall(`hints.${game.id}`)) remember(`hints.${game.id}`, "no");
  }, [finished]);
  // Looking back through the moves must never cost a player their turn.
  useEffect(() => {
    if (controls && !reel.atEnd) reel.goTo(Infinity);
  }, [controls]);

  function chooseHints(wanted: boolean) {
    setHints(wanted);
    remember(`hints.${game.id}`, wanted ? "yes" : "no");
  }

  const notice =
    frame.status === "seating" ? (
      <Seating game={game} frame={frame} />
    ) : finished ? (
      <Ending frame={frame} headline={headline} />
    ) : !frame.players.every(Boolean) ? (
      <Closed frame={frame} headline={headline} justNow={frame.seq > caughtUpAt} />
    ) : reel.atEnd ? (
      <p class={controls ? "turn yours" : "turn"}>{headline}</p>
    ) : (
      <button type="button" class="button turn" onClick={() => reel.goTo(Infinity)}>
        {words.present}
      </button>
    );

  return (
    <Stage
      game={game}
      frames={frames}
      reel={reel}
      live={{ lag, caughtUpAt, controls, hints: hints && playing }}
      linked={!playing}
      notice={
        <>
          {notice}
          {!party && shown && frame.players.every(Boolean) && <EvaluationBar frame={shown} />}
          {frame.tournament && ended && <Between tournament={frame.tournament} match={frame.id} />}
          <Refusal error={error} game={game} />
          <p class="unseen" role="status">
            {controls || frame.places || frame.status === "paused" ? headline : ""}
          </p>
        </>
      }
    >
      <div class="row">
        {playing && <Resign match={frame.id} />}
        <button type="button" class="button" onClick={() => setReading(true)}>
          {common.rules}
        </button>
        {playing && <Tick label={words.hints} checked={hints} onChange={chooseHints} />}
        {!playing && frame.players.every(Boolean) && <Share match={frame.id} />}
        {!ended && <Viewers count={following.viewers} />}
      </div>
      {party && (playing || frame.status === "over" || (ended && frame.tournament)) && (
        <div class="row">
          <DownloadReceipts match={frame.id} />
          <Dispute game={game} frames={frames} frame={frame} seq={reel.atEnd ? null : reel.seq} />
        </div>
      )}
      {reading && (
        <Dialog title={`${game.title()} — ${common.rules}`} onClose={() => setReading(false)}>
          <button type="button" class="button primary pinned" onClick={() => setReading(false)}>
            {words.close}
          </button>
          <div class="prose">
            <game.Rules />
          </div>
        </Dialog>
      )}
    </Stage>
  );
}

function headlineOf(frame: Frame, yourTurn: boolean): string {
  const names = namesIn(frame);
  const awaited = frame.to_act.filter((seat) => seat !== frame.you).map((seat) => names[seat] ?? "");
  switch (frame.status) {
    case "playing":
      return yourTurn ? words.yourTurn : awaited.length ? words.waitingFor(listed(awaited)) : words.wait;
    case "over":
      return frame.players.every(Boolean) ? verdict(frame.places, names, frame.you) : words.absent;
    default:
      return words[frame.status];
  }
}
