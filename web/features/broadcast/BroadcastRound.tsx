import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Board, type Round, useQuery } from "../../api";
import { Button, LoadingOrError, ViewerCount } from "../../components";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { gameName } from "../tournament/labels";
import { isRound, stageTraits } from "../tournament/stages/progress";
import { BoardGrid } from "./BoardGrid";
import { MainBoard } from "./MainBoard";
import { useRoundClock } from "./roundClock";
import { TopStandings } from "./TopStandings";
import { TopTeams } from "./TopTeams";
import type { Broadcast } from "./useBroadcast";

const LEADERS = 10;

export function BroadcastRound(props: {
  game: Game;
  broadcast: Broadcast;
  /** Null to move on with the tournament. */
  round: number | null;
  chosen: string | null;
  spoilerFree: boolean;
  commentator: boolean;
  /** The way to the round after this one, if that has begun. */
  nextRound: ComponentChildren;
  onChoose(board: string | null): void;
}) {
  const { game, broadcast, round, chosen, spoilerFree } = props;
  const { id } = broadcast.tournament;
  const past = round !== null && round !== broadcast.tournament.round;
  const earlier = useQuery<Round>(past ? `tournaments/${id}/rounds/${round}` : null);
  // When this round becomes a past one, its boards stay on screen while they are fetched again.
  const known = useRef<Board[] | undefined>(undefined);
  const boards = past ? (earlier.answer?.boards ?? known.current) : broadcast.boards;
  known.current = boards;
  const clock = useRoundClock();
  const watched = { game, broadcast, roundClock: spoilerFree ? clock : null };
  // Neither a new featured game nor a new round takes the board from someone who is looking back,
  // nor from someone who has come forward again to see how that game ended.
  const [held, hold] = useState<Board>();
  if (!boards) return <LoadingOrError error={earlier.error} />;

  // A board's number carries a choice into the next round. An arena has no rounds.
  const keyOf = (board: Board) => (isRound(broadcast.tournament, board.round) ? `${board.board}` : board.match);
  const played = boards.filter((board) => board.match);
  const picked = played.findLast((board) => keyOf(board) === chosen);
  // Which game is featured would tell which are over.
  const featured = spoilerFree ? undefined : played.find((board) => board.match === broadcast.featured);
  const current = picked ?? featured ?? played[0];
  const shown = held ?? current;
  const movedOn = shown?.match !== current?.match;
  if (!boards.length && !held) return <p class="card faint">{t("broadcast.noBoards")}</p>;

  function choose(board?: Board) {
    hold(undefined);
    props.onChoose(board ? keyOf(board) : null);
    scrollTo(0, 0);
  }

  const overview = (
    <div class="with-sidebar other-boards">
      <BoardGrid {...watched} boards={boards} shown={shown} onChoose={choose} />
      {!spoilerFree && (
        <section class="stack">
          <h2>{t("tournament.tab.standings")}</h2>
          <div class="card stack">
            {broadcast.tournament.has_teams && <TopTeams broadcast={broadcast} most={LEADERS} />}
            <TopStandings broadcast={broadcast} most={LEADERS} />
            <a href={`/t/${id}/standings`}>{t("broadcast.fullStandings")}</a>
            {stageTraits(broadcast.tournament).bracket && (
              <a href={`/t/${id}/bracket`}>{t("tournament.tab.bracket")}</a>
            )}
          </div>
        </section>
      )}
    </div>
  );
  // Real boards have no match to show.
  if (!shown?.match)
    return (
      <>
        {overview}
        <div class="row">{props.nextRound}</div>
      </>
    );

  const toCurrent = <Button label={t("broadcast.toCurrentGame")} tone="primary" onClick={() => hold(undefined)} />;
  const heading = (
    <>
      <h2>{t("broadcast.boardNumber", { number: shown.table })}</h2>
      {(shown.tie || shown.play_off || shown.round < (current?.round ?? 0)) && (
        <span class="faint">{gameName(broadcast.tournament, shown)}</span>
      )}
      {picked && featured ? (
        <button type="button" class="plain" onClick={() => choose()}>
          {t("broadcast.followFeaturedGame")}
        </button>
      ) : (
        shown.match === featured?.match && <span class="badge">{t("broadcast.featuredGame")}</span>
      )}
      {!spoilerFree && <ViewerCount count={broadcast.viewers.matches[shown.match]} />}
    </>
  );
  return (
    <>
      <MainBoard
        key={shown.match}
        {...watched}
        match={shown.match}
        commentator={props.commentator}
        expected={shown.seats.map((seat) => seat.name)}
        heading={heading}
        onward={movedOn ? toCurrent : props.nextRound}
        onRewind={(rewound, ended) => hold(rewound || (ended && movedOn) ? shown : undefined)}
      />
      {overview}
    </>
  );
}
