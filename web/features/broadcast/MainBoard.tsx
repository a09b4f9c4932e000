import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Frame } from "../../api";
import { Button, Checkbox } from "../../components";
import type { Game } from "../../games";
import { dotted, t } from "../../i18n";
import { reasonOf, resultText } from "../../i18n/format";
import { EvaluationBar } from "../analysis/EvaluationBar";
import { placesThatCount } from "../match/headline";
import { MatchLayout, namesIn } from "../match/MatchLayout";
import { usePlayback } from "../match/usePlayback";
import { type RoundClock, useDueFrames } from "./roundClock";
import type { Broadcast } from "./useBroadcast";
import { useMatchHistory, useOpenHands } from "./useMatchHistory";

interface Props {
  game: Game;
  match: string;
  broadcast: Broadcast;
  roundClock: RoundClock | null;
  commentator: boolean;
  expected: string[];
  heading: ComponentChildren;
  /** Where to go from the final position. */
  onward: ComponentChildren;
  /** Told when the viewer leaves the newest position, and when they come back to it. */
  onRewind(rewound: boolean, ended: boolean): void;
}

/** The large board. */
export function MainBoard(props: Props) {
  const allFrames = useMatchHistory(props.match, props.broadcast.tails[props.match]);
  const played = useDueFrames(props.game, allFrames, props.roundClock, props.broadcast.lag);
  const newest = played.frames.at(-1);
  if (!newest) return <p class="loading faint awaited">{t("common.loading")}</p>;
  return <LoadedBoard {...props} played={played} newest={newest} />;
}

function LoadedBoard(props: Props & { played: ReturnType<typeof useDueFrames>; newest: Frame }) {
  const { game, roundClock, played, newest } = props;
  const [open, setOpen] = useState(false);
  const [caughtUpAt] = useState(newest.seq);
  const frames = useOpenHands(played.frames, open);
  const playback = usePlayback(game, frames, null);
  const shown = played.frames[playback.seq - 1];
  const ended = newest.status === "over" || newest.status === "abandoned";
  useEffect(() => props.onRewind(!playback.atEnd, ended), [playback.atEnd]);

  const notice = (
    <>
      {playback.atEnd ? (
        <p class="turn" data-live={!roundClock && newest.status === "playing"}>
          {spectatorHeadline(newest, roundClock !== null)}
        </p>
      ) : (
        <Button
          label={t(ended ? "broadcast.toFinalPosition" : "broadcast.backToLive")}
          tone="primary turn"
          onClick={() => playback.goTo(Infinity)}
        />
      )}
      {ended && playback.atEnd && props.onward}
      {roundClock ? (
        <div class="row filled">
          <Button
            label={t(roundClock.running ? "broadcast.pauseRound" : "broadcast.playOn")}
            onClick={() => roundClock.set(roundClock.elapsed(), !roundClock.running)}
          />
          <Button label={t("broadcast.nextMove")} aria-disabled={ended} onClick={played.skip} />
        </div>
      ) : (
        shown && newest.players.every(Boolean) && <EvaluationBar frame={shown} />
      )}
    </>
  );
  return (
    <MatchLayout
      game={game}
      playback={playback}
      live={{ lag: played.lag, caughtUpAt, controls: null, hints: false }}
      linked={!roundClock}
      expected={props.expected}
      heading={props.heading}
      notice={notice}
    >
      {props.commentator && game.hasHands && (
        <Checkbox label={t("broadcast.showHands")} checked={open} onChange={setOpen} />
      )}
      {open && playback.atEnd && !ended && <p class="faint">{t("broadcast.showHandsHint")}</p>}
      {!roundClock && <a href={`/m/${props.match}`}>{t("broadcast.matchPage")}</a>}
    </MatchLayout>
  );
}

export function spectatorHeadline(frame: Frame, replayed = false): string {
  if (frame.status === "playing") return replayed ? t("broadcast.asIfLive") : t("broadcast.live");
  if (frame.status === "seating" || frame.status === "paused") return t(`broadcast.status.${frame.status}`);
  if (frame.closed) return t("match.status.abandoned");
  if (!frame.players.every(Boolean) && !placesThatCount(frame))
    return t(frame.reason === "ruling" ? "ruling.outcome.annul" : "common.notEveryoneCame");
  return dotted(resultText(frame.places, namesIn(frame), null), reasonOf(frame.reason, frame.removal));
}
