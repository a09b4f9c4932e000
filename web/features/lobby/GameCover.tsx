import { gameNamed } from "../../games";
import { Cover } from "../../games/plain/Cover";

/** A picture and no code, so that the lobby loads no game. */
export function GameCover({ game }: { game: string }) {
  const picture = gameNamed(game)?.info.files.cover;
  return <span class="cover">{picture ? <img loading="lazy" src={picture} alt="" /> : <Cover name={game} />}</span>;
}
