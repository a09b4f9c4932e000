import { useMemo } from "preact/hooks";
import type { Frame } from "../../api";
import type { Game } from "../../games";
import { language } from "../../i18n";
import { reducedMotion } from "../../preferences";
import { namesIn } from "../match/MatchLayout";

/** A board with nothing round it and nothing to press. */
export function BareBoard(props: { game: Game; history: Frame[]; animate: boolean; thumbnail?: boolean }) {
  const { game, history, animate } = props;
  const frame = history.at(-1);
  // Drawn again only for a new frame, however often its neighbours change.
  const board = useMemo(
    () =>
      frame && (
        <game.Board
          frame={frame}
          history={history}
          animate={animate && !reducedMotion()}
          names={namesIn(frame)}
          controls={null}
          hints={false}
        />
      ),
    [frame, language()],
  );
  return (
    <div class="picture" inert={props.thumbnail}>
      {board}
    </div>
  );
}
