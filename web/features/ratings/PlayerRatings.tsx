import "./ratings.css";
import type { GameRating } from "../../api/shapes";
import { useQuery } from "../../api/useQuery";
import { ErrorMessage } from "../../components/forms";
import { titleOf } from "../../i18n/format";
import { formatRating, words } from "./format";
import { RatingChart } from "./RatingChart";

export function PlayerRatings({ player }: { player: string }) {
  const { answer, error } = useQuery<{ ratings: GameRating[] }>(`players/${player}/ratings`);
  if (!answer) return <ErrorMessage error={error} />;
  return (
    <>
      {answer.ratings.map((rating) => (
        <section key={rating.game} class="card stack" aria-label={`${words.rating}: ${titleOf(rating.game)}`}>
          <div>
            <h2 class="row spread">
              <span>{titleOf(rating.game)}</span>
              <span>{formatRating(rating)}</span>
            </h2>
            <p class="faint">
              {words.games(rating.games)}
              {rating.provisional && ` · ${words.provisional}`} · <a href="/ratings">{words.ratings}</a>
            </p>
          </div>
          <RatingChart history={rating.history} />
        </section>
      ))}
    </>
  );
}
