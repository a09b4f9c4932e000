import { useEffect, useRef, useState } from "preact/hooks";
import type { Board } from "../../api";
import { TaggedName, useRows, ViewerCount } from "../../components";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { ClockFace } from "../match/Players";
import { boardTimeInWords } from "../tournament/dates/words";
import { formatScore } from "../tournament/format";
import { overruledText } from "../tournament/OverruledNote";
import { BareBoard } from "./BareBoard";
import { type RoundClock, useDueFrames } from "./roundClock";
import type { Broadcast } from "./useBroadcast";
import { useMatchHistory } from "./useMatchHistory";

interface Props {
  game: Game;
  broadcast: Broadcast;
  roundClock: RoundClock | null;
  onChoose(board: Board): void;
}

export function BoardGrid({ boards, shown, ...props }: Props & { boards: Board[]; shown: Board | undefined }) {
  const { rows, search, more } = useRows(boards, (board) => board.seats.map((seat) => seat.name).join("\n"));
  return (
    <section class="stack" aria-label={t("broadcast.boards")}>
      <div class="row tools">
        <h2>{t("broadcast.boards")}</h2>
        {search}
      </div>
      <ul class="tiles">
        {rows.map((board) => (
          <Tile
            key={board.match ?? `${board.round} ${board.board}`}
            {...props}
            board={board}
            current={board.match === shown?.match}
          />
        ))}
      </ul>
      {more}
    </section>
  );
}

/** Only boards near the screen are drawn, so a round of hundreds costs no more than a dozen. */
function useNearScreen() {
  const element = useRef<HTMLLIElement>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver((seen) => setNear(Boolean(seen.at(-1)?.isIntersecting)), {
      rootMargin: "400px",
    });
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);
  return { element, near };
}

function Tile({ game, broadcast, roundClock, board, current, onChoose }: Props & { board: Board; current: boolean }) {
  const { element, near } = useNearScreen();
  const tail = broadcast.tails[board.match ?? ""];
  const fromStart = roundClock !== null || (!tail && !broadcast.boards.includes(board));
  const allFrames = useMatchHistory(near && fromStart ? board.match : null, tail);
  const { frames, lag } = useDueFrames(game, fromStart ? allFrames : (tail ?? allFrames), roundClock, broadcast.lag);
  const frame = frames.at(-1);
  const decided = roundClock ? frame?.status === "over" || frame?.status === "abandoned" : board.status !== "playing";
  return (
    <li ref={element} class="card tile" aria-current={current}>
      <div class="row spread">
        <button type="button" class="plain" disabled={!board.match} onClick={() => onChoose(board)}>
          {t("broadcast.boardNumber", { number: board.table })}
        </button>
        {decided && board.status === "annulled" ? (
          <span class="faint">{t("result.none")}</span>
        ) : (
          !roundClock && <ViewerCount count={broadcast.viewers.matches[board.match ?? ""]} />
        )}
      </div>
      {board.in_person ? (
        <p class="faint">{t("results.realBoard")}</p>
      ) : board.time && !board.match ? (
        !decided && <p class="faint">{boardTimeInWords(board.time)}</p>
      ) : (
        <BareBoard game={game} history={near ? frames : []} animate={false} thumbnail />
      )}
      {board.seats.map((entrant, seat) => {
        const [left, acting] = [frame?.clocks?.[seat], frame?.to_act.includes(seat)];
        return (
          <p key={entrant.number} class={acting ? "acting" : ""}>
            <game.Mark seat={seat} look={frame?.looks[seat]} />
            <span class="named one-line">
              <TaggedName id={frame?.players[seat]?.id ?? frame?.reserved?.[seat]} name={entrant.name} />
            </span>
            {decided
              ? entrant.points !== null && <b class="points">{formatScore(entrant.points)}</b>
              : near &&
                frame &&
                left !== undefined && (
                  <ClockFace left={left} since={acting && lag !== null ? frame.at + lag : null} own={false} />
                )}
          </p>
        );
      })}
      {decided && board.overruled && (
        <small class="faint">
          <bdi>{overruledText(board.overruled)}</bdi>
        </small>
      )}
    </li>
  );
}
