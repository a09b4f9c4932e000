// For a streamer's scene: one address for the evening, on a transparent background.

import { type Board, Problem } from "../../api";
import { ErrorMessage } from "../../components";
import { type Game, useGame } from "../../games";
import { dotted, t } from "../../i18n";
import { useTitle } from "../../router";
import { Players } from "../match/Players";
import { formatScore } from "../tournament/format";
import { gameName } from "../tournament/labels";
import { isRound, tableInPlay } from "../tournament/stages/progress";
import { stageName } from "../tournament/stages/words";
import { BareBoard } from "./BareBoard";
import { BracketOverlay } from "./BracketOverlay";
import { TopStandings } from "./TopStandings";
import { TopTeams } from "./TopTeams";
import { type Broadcast, useBroadcast } from "./useBroadcast";
import { useMatchHistory } from "./useMatchHistory";

const FOLLOW = /^(featured|(board|entrant):[1-9]\d{0,5})$/;
const LEADERS = 10;

export function OverlayPage({ id, tab }: { id: string; tab: string }) {
  const follow = new URLSearchParams(location.search).get("follow") ?? "featured";
  if (!FOLLOW.test(follow)) return <ErrorMessage error={new Problem({ code: "bad_follow" })} />;
  return <OverlayView id={id} view={tab} follow={follow} />;
}

function OverlayView({ id, view, follow }: { id: string; view: string; follow: string }) {
  const ofTable = view === "board" || view === "players";
  // An outage is not announced to the stream's audience: the last picture stays until the next one comes.
  const { broadcast, error } = useBroadcast(id, ofTable ? follow : "none");
  const { game, error: noGame } = useGame(ofTable ? broadcast?.tournament.game : undefined);
  useTitle(broadcast?.tournament.name);
  if (!broadcast || (ofTable && !game)) return <ErrorMessage error={error ?? noGame} />;
  const board = broadcast.boards[0];
  const followed = Number(follow.split("entrant:")[1]);
  return (
    <div class="overlay" data-match={board?.match}>
      {view === "standings" || view === "teams" ? (
        <div class="card stack">
          <h1>
            <bdi>
              {dotted(broadcast.tournament.name, tableInPlay(broadcast.tournament) && stageName(broadcast.tournament))}
            </bdi>
          </h1>
          {view === "teams" ? (
            <TopTeams broadcast={broadcast} most={LEADERS} />
          ) : (
            <TopStandings broadcast={broadcast} most={LEADERS} followed={followed} />
          )}
        </div>
      ) : view === "bracket" ? (
        <BracketOverlay broadcast={broadcast} followed={followed} />
      ) : view === "players" ? (
        game && board && <OverlayPlayers game={game} broadcast={broadcast} board={board} />
      ) : (
        game && board?.match && <OverlayBoard key={board.match} game={game} broadcast={broadcast} match={board.match} />
      )}
    </div>
  );
}

function OverlayBoard({ game, broadcast, match }: { game: Game; broadcast: Broadcast; match: string }) {
  const allFrames = useMatchHistory(match, broadcast.tails[match]);
  return allFrames.length ? (
    <BareBoard game={game} history={allFrames} animate={(broadcast.tails[match]?.length ?? 0) > 1} />
  ) : null;
}

function OverlayPlayers({ game, broadcast, board }: { game: Game; broadcast: Broadcast; board: Board }) {
  const frame = broadcast.tails[board.match ?? ""]?.at(-1);
  return frame || board.in_person ? (
    <>
      <h1 class="badge">
        {isRound(broadcast.tournament, board.round) && `${gameName(broadcast.tournament, board)} · `}
        {t("broadcast.boardNumber", { number: board.table })}
      </h1>
      {frame ? (
        <Players
          game={game}
          frame={frame}
          names={board.seats.map((seat) => seat.name)}
          lag={broadcast.lag}
          linked={false}
        />
      ) : (
        <ul class="card stack">
          {board.seats.map(({ number, name, points }) => (
            <li key={number} class="row spread">
              <bdi class="one-line">{name}</bdi>
              {points !== null && <b>{formatScore(points)}</b>}
            </li>
          ))}
        </ul>
      )}
    </>
  ) : null;
}
