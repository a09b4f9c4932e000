import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Frame } from "../../api/shapes";
import { Tick } from "../../components/forms";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { words as common, reasonOf, verdict } from "../../i18n/format";
import { EvaluationBar } from "../analysis/EvaluationBar";
import { namesIn, Stage } from "../match/MatchLayout";
import { useReel } from "../match/usePlayback";
import { type Playback, usePlayed } from "./roundClock";
import type { OnAir } from "./useBroadcast";
import { useFilm, useOpenHands } from "./useMatchHistory";

const words = phrasebook({
  live: ["Live", "В эфире"],
  asIfLive: ["As if live", "Как в прямом эфире"],
  back: ["Back to live", "Вернуться в эфир"],
  toEnd: ["To the final position", "К финальной позиции"],
  seating: ["Waiting for the players", "Ждём игроков"],
  paused: ["The clocks are stopped", "Часы остановлены"],
  absent: ["Not everyone came", "Пришли не все"],
  pause: ["Pause the round", "Пауза"],
  resume: ["Play on", "Продолжить"],
  skip: ["Next move", "Следующий ход"],
  hands: ["Open the hands of finished rounds", "Открыть карты сыгранных раундов"],
  rewind: ["Go back to a finished round to see them.", "Чтобы увидеть их, вернитесь к сыгранному раунду."],
  table: ["This game's own page", "Страница этой партии"],
});

interface Props {
  game: Game;
  match: string;
  air: OnAir;
  playback: Playback | null;
  commentator: boolean;
  expected: string[];
  billing: ComponentChildren;
  /** Told when the viewer leaves the newest position, and when they come back to it. */
  onRewind(rewound: boolean): void;
}

/** The large board. */
export function Feature(props: Props) {
  const film = useFilm(props.match, props.air.tails[props.match]);
  const played = usePlayed(props.game, film, props.playback, props.air.lag);
  const newest = played.frames.at(-1);
  if (!newest) return <p class="loading faint awaited">{common.loading}</p>;
  return <Shown {...props} played={played} newest={newest} />;
}

function Shown(props: Props & { played: ReturnType<typeof usePlayed>; newest: Frame }) {
  const { game, playback, played, newest } = props;
  const [open, setOpen] = useState(false);
  const [caughtUpAt] = useState(newest.seq);
  const frames = useOpenHands(played.frames, open);
  const reel = useReel(game, frames, null);
  useEffect(() => props.onRewind(!reel.atEnd), [reel.atEnd]);
  const shown = played.frames[reel.seq - 1];
  const ended = newest.status === "over" || newest.status === "abandoned";

  const notice = (
    <>
      {reel.atEnd ? (
        <p class="turn" data-live={!playback && newest.status === "playing"}>
          {headlineOf(newest, playback !== null)}
        </p>
      ) : (
        <button type="button" class="button primary turn" onClick={() => reel.goTo(Infinity)}>
          {ended ? words.toEnd : words.back}
        </button>
      )}
      {playback ? (
        <div class="row ending">
          <button type="button" class="button" onClick={() => playback.set(playback.elapsed(), !playback.running)}>
            {playback.running ? words.pause : words.resume}
          </button>
          <button type="button" class="button" aria-disabled={ended} onClick={played.skip}>
            {words.skip}
          </button>
        </div>
      ) : (
        shown && newest.players.every(Boolean) && <EvaluationBar frame={shown} />
      )}
    </>
  );
  return (
    <Stage
      game={game}
      frames={frames}
      reel={reel}
      live={{ lag: played.lag, caughtUpAt, controls: null, hints: false }}
      linked={!playback}
      expected={props.expected}
      billing={props.billing}
      notice={notice}
    >
      {props.commentator && game.hasHands && <Tick label={words.hands} checked={open} onChange={setOpen} />}
      {open && reel.atEnd && !ended && <p class="faint">{words.rewind}</p>}
      {!playback && <a href={`/m/${props.match}`}>{words.table}</a>}
    </Stage>
  );
}

export function headlineOf(frame: Frame, replayed = false): string {
  if (frame.status === "playing") return replayed ? words.asIfLive : words.live;
  if (frame.status === "seating" || frame.status === "paused") return words[frame.status];
  if (!frame.players.every(Boolean)) return words.absent;
  return [verdict(frame.places, namesIn(frame), null), reasonOf(frame.reason)].filter(Boolean).join(" · ");
}
