import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Game, Move } from "../../games/game";
import { language, t } from "../../i18n";
import { officialAct } from "./Rulings";
import type { Playback } from "./usePlayback";

export function MoveList({ game, names, playback }: { game: Game; names: string[]; playback: Playback }) {
  const { frames } = playback;
  const lines = useMemo(
    () =>
      frames.flatMap((frame) => {
        const act = officialAct(frame, frames[frame.seq - 2], names);
        const moves: Move[] = act ? [{ seat: null, text: act }] : game.moves(frame, frames[frame.seq - 2]);
        return moves.map((move) => ({ ...move, frame }));
      }),
    [frames, language()],
  );
  const current = lines.findLast((line) => line.seat !== null && line.frame.seq <= playback.seq);
  const list = useRef<HTMLOListElement>(null);

  // Not scrollIntoView, which on a phone would pull the whole page away from the board.
  useLayoutEffect(() => {
    const line = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, line ? line.offsetTop - list.current.clientHeight / 2 : 0);
  }, [current]);

  if (!lines.length) return <p class="moves faint">{t("match.noMovesYet")}</p>;
  return (
    <ol
      class="moves"
      ref={list}
      aria-label={t("match.moves")}
      tabIndex={lines.some(({ seat }) => seat !== null) ? undefined : 0}
    >
      {lines.map((line, index) =>
        line.seat === null ? (
          <li key={index} class="heading">
            {line.text}
          </li>
        ) : (
          <li key={index}>
            <button
              type="button"
              aria-current={line === current}
              tabIndex={line === (current ?? lines.find(({ seat }) => seat !== null)) ? 0 : -1}
              onClick={() => playback.goToSeq(line.frame.seq)}
            >
              {line.number && <span class="move-number">{line.number}. </span>}
              <game.Mark seat={line.seat} look={line.frame.looks[line.seat]} />
              <span class="unseen">{names[line.seat]}: </span>
              {line.text}
            </button>
          </li>
        ),
      )}
    </ol>
  );
}
