import { useMemo } from "preact/hooks";
import type { Frame } from "../../api/shapes";
import { type Following, useFrames } from "../../api/useFrames";
import { Refusal } from "../../components/forms";
import { gameNamed } from "../../games";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { words as common } from "../../i18n/format";
import { useTitle } from "../../router";
import { namesIn } from "../match/MatchLayout";
import { Players } from "../match/Players";
import { Scrubber } from "../match/Scrubber";
import { useReel } from "../match/usePlayback";
import { Picture } from "./BareBoard";
import { headlineOf } from "./MainBoard";

const words = phrasebook({ open: ["Open on fairtable", "Открыть на fairtable"] });

/** A match inside another site's page, as the public sees it. */
export function Embed({ id }: { id: string }) {
  const following = useFrames(id, undefined);
  const newest = following.frames.at(-1);
  const game = newest && gameNamed(newest.game);
  useTitle(game?.title());
  if (newest && game) return <Embedded game={game} newest={newest} following={following} />;
  return following.error ? <Refusal error={following.error} /> : <p class="loading faint">{common.loading}</p>;
}

function Embedded({ game, newest, following }: { game: Game; newest: Frame; following: Following }) {
  const { frames, lag, caughtUpAt, reconnecting } = following;
  const reel = useReel(game, frames, null);
  const history = useMemo(() => frames.slice(0, reel.seq), [frames, reel.seq]);
  const frame = history.at(-1) ?? newest;
  return (
    <div class="embed">
      <Players game={game} frame={frame} names={namesIn(newest)} lag={reel.atEnd ? lag : null} linked={false} />
      <div class="fitted">
        <Picture game={game} history={history} animate={!reel.jumped && frame.seq !== caughtUpAt} />
      </div>
      <Scrubber reel={reel} keys />
      <p class="row spread faint">
        <span role="status">{reconnecting ? common.reconnecting : headlineOf(newest)}</span>
        <a href={`/m/${newest.id}`} target="_blank" rel="noopener">
          {words.open}
        </a>
      </p>
    </div>
  );
}
