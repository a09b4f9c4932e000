import { useState } from "preact/hooks";
import { type GameDescription, installedGames, MANY_GAMES } from "../../games";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { GameChoice } from "../lobby/TableSettings";
import { Leaderboard } from "./Leaderboard";

export function RatingsPage() {
  const games = installedGames();
  const [chosen = games[0], choose] = useState<GameDescription>();
  // Each leaderboard keeps asking the server, so of many only one is shown.
  const only = games.length >= MANY_GAMES && chosen;
  useTitle(t("common.ratings"));
  return (
    <div class="stack">
      <h1>{t("common.ratings")}</h1>
      <p>{t("ratings.intro")}</p>
      <p class="faint">{t("ratings.provisionalNote")}</p>
      {only && <GameChoice value={only} onChange={choose} />}
      <div class="columns leaderboards">
        {(only ? [only] : games).map((game) => (
          <Leaderboard key={game.id} game={game.id} />
        ))}
      </div>
    </div>
  );
}
