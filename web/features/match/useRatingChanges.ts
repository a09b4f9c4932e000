import { useEffect, useState } from "preact/hooks";
import { type Frame, onOurClock, type RatingPoint, type Ratings, requestWithRetry, sleep } from "../../api";
import { steadyNow } from "../../steadyClock";

const DAY = 86_400_000;
const TRIES = 5;
const BETWEEN_TRIES = 2000;

interface RatingChanges {
  /** By seat. */
  points: (RatingPoint | undefined)[];
  /** Set until spectators have seen the result: ratings are public, so they wait for the delay too. */
  dueAt?: number;
}

/** What a finished match did to its players' ratings. Only they ask: a crowd of spectators would all ask at once. */
export function useRatingChanges(frame: Frame): RatingChanges {
  const [shown, show] = useState<RatingChanges>({ points: [] });
  const result = frame.rated && frame.you !== null ? frame.places?.join() : undefined;
  useEffect(() => {
    let wanted = result !== undefined;
    const dueAt = onOurClock(frame.at + frame.spectator_delay * 1000);
    const delayed = wanted && frame.spectator_delay > 0 && dueAt > steadyNow();
    show({ points: [], ...(delayed && { dueAt }) });
    async function follow() {
      if (delayed) await sleep(dueAt - steadyNow());
      for (let tries = 1; wanted && tries <= TRIES; tries++) {
        const points = await pointsOf(frame).catch(() => []);
        if (wanted && (points.length || tries === 1)) show({ points });
        // Our clock may be a little ahead, and an answer just after the delay may be for a result since overruled.
        if (points.some(Boolean) && (!frame.spectator_delay || steadyNow() > dueAt + 2 * BETWEEN_TRIES)) return;
        await sleep(BETWEEN_TRIES * tries);
      }
    }
    void follow();
    return () => {
      wanted = false;
    };
  }, [result]);
  return shown;
}

function pointsOf({ id, game, players, at }: Frame): Promise<(RatingPoint | undefined)[]> {
  const limit = steadyNow() - at < DAY ? 200 : 1000;
  return Promise.all(
    players.map(async (player) => {
      const { ratings } = await requestWithRetry<Ratings>("GET", `players/${player?.id}/ratings?limit=${limit}`);
      return ratings.find((rating) => rating.game === game)?.history.find((point) => point.match === id);
    }),
  );
}
