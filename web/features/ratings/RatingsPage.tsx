import { games } from "../../games";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { Leaderboard } from "./Leaderboard";

export function RatingsPage() {
  useTitle(t("common.ratings"));
  return (
    <div class="stack">
      <h1>{t("common.ratings")}</h1>
      <p>{t("ratings.intro")}</p>
      <p class="faint">{t("ratings.provisionalNote")}</p>
      <div class="columns leaderboards">
        {games.map((game) => (
          <Leaderboard key={game.id} game={game.id} />
        ))}
      </div>
    </div>
  );
}
