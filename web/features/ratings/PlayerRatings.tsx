import "./ratings.css";
import type { GameRating } from "../../api/shapes";
import { useAnswer } from "../../api/useQuery";
import { Refusal } from "../../components/forms";
import { titleOf } from "../../i18n/format";
import { figure, words } from "./format";
import { Chart } from "./RatingChart";

export function PlayerRatings({ player }: { player: string }) {
  const { answer, error } = useAnswer<{ ratings: GameRating[] }>(`players/${player}/ratings`);
  if (!answer) return <Refusal error={error} />;
  return (
    <>
      {answer.ratings.map((rating) => (
        <section key={rating.game} class="card stack" aria-label={`${words.rating}: ${titleOf(rating.game)}`}>
          <div>
            <h2 class="row spread">
              <span>{titleOf(rating.game)}</span>
              <span>{figure(rating)}</span>
            </h2>
            <p class="faint">
              {words.games(rating.games)}
              {rating.provisional && ` · ${words.provisional}`} · <a href="/ratings">{words.ratings}</a>
            </p>
          </div>
          <Chart history={rating.history} />
        </section>
      ))}
    </>
  );
}
