import { useEffect, useState } from "preact/hooks";
import { useWindowEvent } from "../../../browser";
import { Alert, Button, Icon } from "../../../components";
import { AnalysisError } from "../../../features/analysis/AnalysisError";
import { Chances } from "../../../features/analysis/Chances";
import { t } from "../../../i18n";
import { reducedMotion } from "../../../preferences";
import { useTitle } from "../../../router";
import { sideNames } from "../format";
import { Advice, boopWithAdvice as game } from "./AdviceBoard";
import { PositionForm, PositionStatus, VariationMoves } from "./panels";
import { analysisUrl, positionIn } from "./positions";
import { useVariation } from "./useVariation";

export function AnalysisPage() {
  const [{ start, visit }, setStart] = useState({ start: positionIn(location.hash), visit: 0 });
  const setUp = (position: string) => setStart((old) => ({ start: position, visit: old.visit + 1 }));
  useTitle(t("analysis.analysisBoard"));
  useWindowEvent("hashchange", () => setUp(positionIn(location.hash)));
  return <AnalysisBoard key={visit} start={start} onSetUp={setUp} />;
}

function AnalysisBoard({ start, onSetUp }: { start: string; onSetUp(position: string): void }) {
  const { steps, at, now, frames, forward, controls, error, goTo, open } = useVariation(start);
  const [advising, setAdvising] = useState(true);
  const [frame, best, mover] = [frames.at(-1), now?.best, now?.to_act[0] ?? 0];
  // A game cannot go on from a won position, so the address keeps the one before.
  const position = steps.slice(0, at + 1).findLast(({ places }) => !places)?.view.position ?? start;
  useEffect(() => {
    // Safari allows few changes of address in a row.
    const timer = setTimeout(() => history.replaceState(null, "", analysisUrl(position)), 200);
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
          <Advice.Provider value={advising && best ? { seat: mover, better: best } : null}>
            <game.Board
              frame={frame}
              history={frames}
              animate={forward && !reducedMotion()}
              names={sideNames()}
              controls={controls}
              hints={false}
            />
          </Advice.Provider>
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
              <span class="unseen">{frame && game.announce(frame, sideNames())} </span>
              <PositionStatus {...now} />
            </p>
            <Chances game={game} names={sideNames()} looks={[]} chances={now.chances} />
            <div class="row filled">
              <Button label={t("analysis.undo")} icon="back" aria-disabled={at === 0} onClick={() => goTo(at - 1)} />
              <button type="button" class="button" aria-disabled={!steps[at + 1]} onClick={() => goTo(at + 1)}>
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
            <VariationMoves steps={steps} at={at} onPick={goTo} />
          </div>
        ) : error ? (
          <Button label={t("common.tryAgain")} onClick={open} />
        ) : (
          <p class="faint" role="status">
            {t("common.loading")}
          </p>
        )}
        <PositionForm key={position} position={position} onSetUp={onSetUp} />
      </div>
    </div>
  );
}
