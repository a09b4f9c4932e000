import { useState } from "preact/hooks";
import type { Ticket } from "../../api";
import { Button, Dialog } from "../../components";
import { type GameDescription, gameList, installedGames, MANY_GAMES } from "../../games";
import { t } from "../../i18n";
import { GameCard, Tagline, WaysToStart } from "./GameCard";
import { GameCover } from "./GameCover";

interface Props {
  onQueued(ticket: Ticket): void;
  onCreate(game: GameDescription): void;
}

export function GameList(on: Props) {
  const games = installedGames();
  if (!games.length)
    return <p class="card faint">{t(gameList.get().games ? "lobby.noGames" : "common.stillLoading")}</p>;
  if (games.length >= MANY_GAMES) return <GameTiles games={games} {...on} />;
  return (
    <div class="columns games" data-count={games.length}>
      {games.map((game) => (
        <GameCard key={game.id} game={game} onQueued={on.onQueued} onCreate={() => on.onCreate(game)} />
      ))}
    </div>
  );
}

/** A card for each of many games would push the tables and tournaments out of sight. */
function GameTiles({ games, ...on }: Props & { games: GameDescription[] }) {
  const [chosen, choose] = useState<GameDescription>();
  const close = () => choose(undefined);
  return (
    <>
      <ul class="game-tiles" aria-label={t("lobby.games")}>
        {games.map((game) => (
          <li key={game.id}>
            <button type="button" class="card" aria-haspopup="dialog" onClick={() => choose(game)}>
              <GameCover game={game.id} />
              <b>{game.title()}</b>
            </button>
          </li>
        ))}
      </ul>
      {chosen && (
        <Dialog title={chosen.title()} onClose={close}>
          <Tagline game={chosen} />
          <WaysToStart
            game={chosen}
            onQueued={(ticket) => {
              close();
              on.onQueued(ticket);
            }}
            onCreate={() => {
              close();
              on.onCreate(chosen);
            }}
          />
          <Button label={t("common.cancel")} tone="quiet" onClick={close} />
        </Dialog>
      )}
    </>
  );
}
