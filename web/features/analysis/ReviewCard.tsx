import type { MatchAnalysis, Query, Remark } from "../../api";
import { Button, Card } from "../../components";
import { t } from "../../i18n";
import type { Playback } from "../match/usePlayback";
import { AnalysisError } from "./AnalysisError";
import { Chances, type Sides } from "./Chances";
import { ChancesGraph, type Point, SIGNS } from "./ChancesGraph";

/** A remark is shown on the board as it stood before the move, where the better one could still be played. */
const stopBefore = (playback: Playback, remark: Remark) => playback.stops.findLastIndex((seq) => seq < remark.seq);

export const remarkAt = (playback: Playback, review?: MatchAnalysis): Remark | undefined =>
  review?.remarks.find((remark) => stopBefore(playback, remark) === playback.stop);

interface Props extends Sides {
  review: Query<MatchAnalysis>;
  playback: Playback;
}

export function ReviewCard({ review: { answer, error, refresh }, ...rest }: Props) {
  return (
    <Card title={t("analysis.analysis")} tone="review">
      {answer ? (
        <ReviewDetails review={answer} {...rest} />
      ) : (
        <p class="faint">{error ? <AnalysisError error={error} game={rest.game} /> : t("analysis.inProgress")}</p>
      )}
      {!answer && error !== undefined && <Button label={t("common.tryAgain")} onClick={refresh} />}
    </Card>
  );
}

function ReviewDetails({ review, playback, ...sides }: Omit<Props, "review"> & { review: MatchAnalysis }) {
  const { game, names } = sides;
  const { frames } = playback;
  const points = playback.stops.flatMap((seq, stop): Point[] => {
    const chances = review.points.findLast((point) => point.seq <= seq && point.chances)?.chances;
    return chances ? [{ stop, chances, remark: review.remarks.find((one) => stopBefore(playback, one) === stop) }] : [];
  });
  const current = remarkAt(playback, review);
  const numberOf = (remark: Remark) => frames.slice(0, remark.seq).filter(({ cause }) => cause === "acted").length;

  function show(remark: Remark) {
    playback.goTo(stopBefore(playback, remark));
    document.querySelector(".match-layout .board")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <ChancesGraph
        {...sides}
        points={points}
        stop={playback.stop}
        last={playback.stops.length - 1}
        onPick={playback.goTo}
      />
      <Chances {...sides} chances={points.find(({ stop }) => stop === playback.stop)?.chances} />
      {game.hasRemarks && !review.remarks.length && <p class="faint">{t("analysis.noRemarks")}</p>}
      {review.remarks.length > 0 && (
        <ol class="remarks" aria-label={t("analysis.remarks")}>
          {review.remarks.map((remark) => (
            <li key={remark.seq}>
              <button type="button" aria-current={remark === current} onClick={() => show(remark)}>
                <b aria-hidden="true">{SIGNS[remark.kind]}</b>
                <game.Mark seat={remark.seat} />
                <span>
                  <span class="unseen">{names[remark.seat]}: </span>
                  {numberOf(remark)}. {remark.played} · <strong>{t(`analysis.remark.${remark.kind}`)}</strong>
                  <small> {t("analysis.betterMove", { move: remark.better })}</small>
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
