import type { Frame } from "../../api";
import { isDuel, useGame } from "../../games";
import { inOrderOfPlace } from "../../games/places";
import { t } from "../../i18n";
import { signed } from "../ratings/format";
import { Countdown } from "../tournament/Countdown";
import { namesIn } from "./MatchLayout";
import { useRatingChanges } from "./useRatingChanges";

/** The players in order of place, with their new ratings. An unrated duel needs no more than its headline. */
export function FinalPlaces({ frame }: { frame: Frame }) {
  const { points, dueAt } = useRatingChanges(frame);
  const { places, you } = frame;
  const { game } = useGame(frame.game);
  const names = namesIn(frame);
  if (!places) return frame.rated ? <p class="faint">{t("match.ratingsUnchanged")}</p> : null;
  if (!game || (isDuel(game) && !frame.rated)) return null;
  return (
    <>
      <ol class="final-places" aria-label={t("match.finalPlaces")}>
        {inOrderOfPlace(names, places).map((seat) => {
          const point = points[seat];
          return (
            <li key={seat} aria-current={seat === you}>
              <b>{t("result.placeShort", { place: places[seat] ?? 0 })}</b>
              <game.Mark seat={seat} look={frame.looks[seat]} />
              <bdi class="one-line">{names[seat]}</bdi>
              {seat === you && <span class="faint">{t("common.you")}</span>}
              {point && (
                <span class="new-rating">
                  <span class="unseen">{t("match.newRating")} </span>
                  {point.rating} <b>{signed(point.change)}</b>
                </span>
              )}
            </li>
          );
        })}
      </ol>
      {dueAt && (
        <p class="faint">
          <Countdown label={t("match.ratingsChange")} to={dueAt} />
        </p>
      )}
    </>
  );
}
