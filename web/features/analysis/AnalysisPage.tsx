import { useEffect, useState } from "preact/hooks";
import { useWindowEvent } from "../../browser";
import { Alert, Button, Icon, PageStatus } from "../../components";
import { type AnalysisBoard, type Game, installedGames, useGame } from "../../games";
import { t } from "../../i18n";
import { reducedMotion } from "../../preferences";
import { query, useTitle } from "../../router";
import { AnalysisError } from "./AnalysisError";
import { hashOf, positionIn } from "./addresses";
import { Chances } from "./Chances";
import { PositionForm, PositionStatus, VariationMoves } from "./panels";
import { useVariation } from "./useVariation";

export function AnalysisPage() {
  const named = new URLSearchParams(query.use()).get("game");
  const name = named ?? installedGames().find(({ info }) => info.analysis)?.id;
  const { game, error } = useGame(name);
  const [{ start, visit }, setStart] = useState({ start: positionIn(location.hash), visit: 0 });
  const setUp = (position?: string) => setStart((old) => ({ start: position, visit: old.visit + 1 }));
  useTitle(game && t("analysis.analysisBoard"));
  useWindowEvent("hashchange", () => setUp(positionIn(location.hash)));
  if (name && !game) return <PageStatus error={error} />;
  if (!game?.analysisBoard)
    return (
      <div class="card stack narrow">
        <h1>{t("analysis.noBoard")}</h1>
        <a href="/">{t("common.toLobby")}</a>
      </div>
    );
  const board = game.analysisBoard;
  return (
    <Exploration key={`${game.id} ${visit}`} game={game} board={board} start={start || board.start} onSetUp={setUp} />
  );
}

function Exploration(props: { game: Game; board: AnalysisBoard; start: string; onSetUp(position: string): void }) {
  const { game, board, start, onSetUp } = props;
  const { line, at, now, frames, position, forward, controls, error, goTo, open } = useVariation(game.id, board, start);
  const names = board.sides();
  const [advising, setAdvising] = useState(true);
  const [frame, best, mover] = [frames.at(-1), now?.best, now?.to_act[0] ?? 0];
  useEffect(() => {
    // Safari allows few changes of address in a row.
    const timer = setTimeout(() => history.replaceState(null, "", hashOf(position)), 200);
    return () => clearTimeout(timer);
  }, [position]);

  return (
    <div class={frame ? "exploring" : "card stack narrow"}>
      <div class="match-heading">
        <h1>{t("analysis.analysisBoard")}</h1>
        <p class="faint">{t("analysis.boardIntro")}</p>
      </div>
      {frame && (
        <div class="board">
          <game.Board
            frame={frame}
            history={frames}
            animate={forward && !reducedMotion()}
            names={names}
            controls={controls}
            hints={false}
            advice={advising && best ? { seat: mover, better: best } : null}
          />
        </div>
      )}
      <div class="stack">
        {error !== undefined && (
          <Alert>
            <AnalysisError error={error} game={game} />
          </Alert>
        )}
        {now ? (
          <div class="card stack">
            <p class="outlook" role="status">
              <span class="unseen">{frame && game.announce(frame, names)} </span>
              <PositionStatus now={now} names={names} />
            </p>
            <Chances game={game} names={names} looks={[]} chances={now.chances} />
            <div class="row filled">
              <Button label={t("analysis.undo")} icon="back" aria-disabled={at === 0} onClick={() => goTo(at - 1)} />
              <button type="button" class="button" aria-disabled={!line[at + 1]} onClick={() => goTo(at + 1)}>
                {t("analysis.redo")} <Icon name="forward" />
              </button>
            </div>
            <label class="row">
              <input type="checkbox" checked={advising} onChange={() => setAdvising(!advising)} />
              {t("analysis.showBestMove")}
            </label>
            {advising && best && (
              <Button
                label={t("analysis.playBest", { move: best })}
                tone="primary"
                onClick={() => controls?.act(best).catch(() => {})}
              />
            )}
            <VariationMoves game={game} names={names} line={line} at={at} onPick={goTo} />
          </div>
        ) : error ? (
          <Button label={t("common.tryAgain")} onClick={open} />
        ) : (
          <p class="faint" role="status">
            {t("common.loading")}
          </p>
        )}
        <PositionForm key={position} board={board} position={position} onSetUp={onSetUp} />
        <p class="faint">{t("analysis.positionsNoted")}</p>
      </div>
    </div>
  );
}
