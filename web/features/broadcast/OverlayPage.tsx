// For a streamer's scene: one address for the evening, on a transparent background.

import { Problem } from "../../api/shapes";
import { Refusal } from "../../components/forms";
import { gameNamed } from "../../games";
import type { Game } from "../../games/game";
import { useTitle } from "../../router";
import { Players } from "../match/Players";
import { names } from "../tournament/format";
import type { Board } from "../tournament/shapes";
import { Picture } from "./BareBoard";
import { Leaders } from "./TopStandings";
import { type OnAir, useBroadcast } from "./useBroadcast";
import { useFilm } from "./useMatchHistory";
import { words } from "./words";

const FOLLOW = /^(featured|(board|entrant):[1-9]\d{0,5})$/;
const LEADERS = 10;

export function Overlay({ id, tab }: { id: string; tab: string }) {
  const follow = new URLSearchParams(location.search).get("follow") ?? "featured";
  if (!FOLLOW.test(follow)) return <Refusal error={new Problem({ code: "bad_follow" })} />;
  return <Tuned id={id} view={tab} follow={follow} />;
}

function Tuned({ id, view, follow }: { id: string; view: string; follow: string }) {
  // An outage is not announced to the stream's audience: the last picture stays until the next one comes.
  const { air, error } = useBroadcast(id, view === "standings" ? "none" : follow);
  const game = air && gameNamed(air.tournament.game);
  useTitle(air?.tournament.name);
  if (!air || !game) return <Refusal error={error} />;
  const board = air.boards[0];
  return (
    <div class="overlay" data-view={view} data-match={board?.match}>
      {view === "standings" ? (
        <div class="card stack">
          <h1>
            <bdi>{air.tournament.name}</bdi>
          </h1>
          <Leaders air={air} most={LEADERS} followed={Number(follow.split("entrant:")[1])} />
        </div>
      ) : view === "players" ? (
        board && <Sitters game={game} air={air} board={board} />
      ) : (
        board?.match && <Followed key={board.match} game={game} air={air} match={board.match} />
      )}
    </div>
  );
}

function Followed({ game, air, match }: { game: Game; air: OnAir; match: string }) {
  const film = useFilm(match, air.tails[match]);
  return film.length ? <Picture game={game} history={film} animate={(air.tails[match]?.length ?? 0) > 1} /> : null;
}

function Sitters({ game, air, board }: { game: Game; air: OnAir; board: Board }) {
  const frame = air.tails[board.match ?? ""]?.at(-1);
  return frame ? (
    <>
      <h1 class="badge">
        {air.tournament.format !== "arena" && `${names.round(board.round)} · `}
        {words.board(board.board)}
      </h1>
      <Players game={game} frame={frame} names={board.seats.map((seat) => seat.name)} lag={air.lag} linked={false} />
    </>
  ) : null;
}
