import type { ComponentChildren } from "preact";
import type { Frame } from "../../api";
import { nameOf } from "../../components";
import type { Advice, Controls, Game } from "../../games";
import { t } from "../../i18n";
import { settingsSummary } from "../../i18n/format";
import { reducedMotion } from "../../preferences";
import { OverruledNote } from "../tournament/OverruledNote";
import { TournamentLabel } from "../tournament/TournamentLabel";
import { MoveList } from "./MoveList";
import { Narrator } from "./Narrator";
import { Players } from "./Players";
import { hasLeft } from "./Resign";
import { Rulings } from "./Rulings";
import { Scrubber } from "./Scrubber";
import type { Playback } from "./usePlayback";

/** `expected` has, by seat, who is expected at one that is still empty. */
export const namesIn = (frame: Frame, expected: string[] = []): string[] =>
  frame.players.map((player, seat) =>
    player ? nameOf(player) : expected[seat] || t(frame.reserved?.[seat] ? "common.heldSeat" : "common.freeSeat"),
  );

/** The board and all that stands round it, for playing, watching and replaying alike. */
export function MatchLayout(props: {
  game: Game;
  playback: Playback;
  /** Set while the match is being followed live. */
  live?: { lag: number | null; caughtUpAt: number; controls: Controls<unknown, unknown> | null; hints: boolean };
  /** Whether the players have profiles on this server. */
  linked: boolean;
  /** The seat whose frames an arbiter has borrowed. A board starts afresh when it changes. */
  viewer?: number | null | undefined;
  /** By seat: who is expected at one that is still empty. */
  expected?: string[];
  advice?: Advice | null;
  /** In place of the game's title and settings. */
  heading?: ComponentChildren;
  /** What the viewer must know or do now. */
  notice: ComponentChildren;
  children?: ComponentChildren;
}) {
  const { game, playback, live } = props;
  const { frames, history } = playback;
  const [frame, newest] = [history.at(-1), frames.at(-1)];
  if (!frame || !newest) return null;
  const names = namesIn(newest, props.expected);
  const jumped = playback.jumped || (playback.atEnd && frame.seq === live?.caughtUpAt);
  // While a game is under way its real clocks are shown, even to someone who looks back. Any others stand still.
  const underWay = live !== undefined && newest.status === "playing";
  return (
    <div class="match-layout" data-status={newest.status} data-seq={frame.seq}>
      <div class="match-heading">
        {props.heading ?? (
          <>
            <h1>{game.title()}</h1>
            <p class="faint">{settingsSummary(newest)}</p>
            <TournamentLabel table={newest} />
          </>
        )}
      </div>
      <Players
        game={game}
        frame={underWay ? newest : frame}
        names={names}
        out={names.map((_, seat) => hasLeft(underWay ? frames : history, seat))}
        lag={underWay ? live.lag : null}
        linked={props.linked}
      />
      <div class="notice stack">
        {props.notice}
        <Rulings frames={frames} seq={playback.seq} names={names} live={live !== undefined} linked={props.linked} />
        {newest.tournament && newest.reason === "ruling" && <OverruledNote key={newest.seq} frame={newest} />}
      </div>
      <div class="board">
        <game.Board
          key={props.viewer}
          frame={frame}
          history={history}
          animate={!jumped && !reducedMotion()}
          names={names}
          controls={(playback.atEnd && live?.controls) || null}
          hints={live?.hints ?? false}
          advice={props.advice}
        />
      </div>
      {newest.players.every(Boolean) && (
        <div class="scoresheet card">
          <Scrubber playback={playback} keys={!underWay || newest.you === null} />
          <MoveList game={game} names={names} playback={playback} />
        </div>
      )}
      <div class="aside stack">{props.children}</div>
      <Narrator game={game} history={history} names={names} jumped={jumped} />
    </div>
  );
}
