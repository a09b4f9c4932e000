import { type Ratings, useQuery } from "../../api";
import "./ratings.css";
import { ErrorMessage } from "../../components";
import { t } from "../../i18n";
import { titleOf } from "../../i18n/format";
import { formatRating } from "./format";
import { RatingChart } from "./RatingChart";

export function PlayerRatings({ player }: { player: string }) {
  const { answer, error } = useQuery<Ratings>(`players/${player}/ratings`);
  if (!answer) return <ErrorMessage error={error} />;
  return (
    <>
      {answer.ratings.map((rating) => (
        <section key={rating.game} class="card stack" aria-label={`${t("common.rating")}: ${titleOf(rating.game)}`}>
          <div>
            <h2 class="row spread">
              <span>{titleOf(rating.game)}</span>
              <span>{formatRating(rating)}</span>
            </h2>
            <p class="faint">
              {t("ratings.ratedGameCount", { count: rating.games })}
              {rating.provisional && ` · ${t("ratings.provisional")}`} · <a href="/ratings">{t("common.ratings")}</a>
            </p>
          </div>
          <RatingChart history={rating.history} />
        </section>
      ))}
    </>
  );
}
