import type { Frame } from "../../api/shapes";
import type { Asked } from "../../api/useQuery";
import type { Reel } from "../match/usePlayback";
import { Chances, type Sides } from "./Chances";
import { Graph, type Point, SIGNS } from "./ChancesGraph";
import { excuse, words } from "./format";
import type { Remark, Review } from "./shapes";

/** A remark is shown on the board as it stood before the move, where the better one could still be played. */
const stopBefore = (reel: Reel, remark: Remark) => reel.stops.findLastIndex((seq) => seq < remark.seq);

export const remarkAt = (reel: Reel, review?: Review): Remark | undefined =>
  review?.remarks.find((remark) => stopBefore(reel, remark) === reel.stop);

interface Props extends Sides {
  review: Asked<Review>;
  frames: Frame[];
  reel: Reel;
}

export function ReviewCard({ review: { answer, error, refresh }, ...rest }: Props) {
  return (
    <section class="card stack review" aria-label={words.analysis}>
      <h2>{words.analysis}</h2>
      {answer ? (
        <Findings review={answer} {...rest} />
      ) : (
        <p class="faint">{error ? excuse(error, rest.game) : words.working}</p>
      )}
      {!answer && error !== undefined && (
        <button type="button" class="button" onClick={refresh}>
          {words.again}
        </button>
      )}
    </section>
  );
}

function Findings({ review, frames, reel, ...sides }: Omit<Props, "review"> & { review: Review }) {
  const { game, names } = sides;
  const points = reel.stops.flatMap((seq, stop): Point[] => {
    const chances = review.points.findLast((point) => point.seq <= seq && point.chances)?.chances;
    return chances ? [{ stop, chances, remark: review.remarks.find((one) => stopBefore(reel, one) === stop) }] : [];
  });
  const current = remarkAt(reel, review);
  const numberOf = (remark: Remark) => frames.slice(0, remark.seq).filter(({ cause }) => cause === "acted").length;

  function show(remark: Remark) {
    reel.goTo(stopBefore(reel, remark));
    document.querySelector(".advised .boop-bed")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <Graph {...sides} points={points} stop={reel.stop} last={reel.stops.length - 1} onPick={reel.goTo} />
      <Chances {...sides} chances={points.find(({ stop }) => stop === reel.stop)?.chances} />
      {game.id === "boop" && !review.remarks.length && <p class="faint">{words.flawless}</p>}
      {review.remarks.length > 0 && (
        <ol class="remarks" aria-label={words.remarks}>
          {review.remarks.map((remark) => (
            <li key={remark.seq}>
              <button type="button" aria-current={remark === current} onClick={() => show(remark)}>
                <b aria-hidden="true">{SIGNS[remark.kind]}</b>
                <game.Mark seat={remark.seat} />
                <span>
                  <span class="unseen">{names[remark.seat]}: </span>
                  {numberOf(remark)}. {remark.played} · <strong>{words[remark.kind]}</strong>
                  <small> {words.better(remark.better)}</small>
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </>
  );
}
