import { type Frame, type FrameStream, useFrames } from "../../api";
import { ErrorMessage } from "../../components";
import { type Game, gameOfMatch, useGame } from "../../games";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { namesIn } from "../match/MatchLayout";
import { Players } from "../match/Players";
import { Scrubber } from "../match/Scrubber";
import { usePlayback } from "../match/usePlayback";
import { BareBoard } from "./BareBoard";
import { spectatorHeadline } from "./MainBoard";

/** A match inside another site's page, as the public sees it. */
export function EmbedPage({ id }: { id: string }) {
  const stream = useFrames(id, undefined);
  const newest = stream.frames.at(-1);
  const { game, error: noGame } = useGame(gameOfMatch(id));
  const error = stream.error ?? noGame;
  useTitle(game?.title());
  if (newest && game) return <EmbeddedMatch game={game} newest={newest} stream={stream} />;
  return error ? <ErrorMessage error={error} /> : <p class="loading faint">{t("common.loading")}</p>;
}

function EmbeddedMatch({ game, newest, stream }: { game: Game; newest: Frame; stream: FrameStream }) {
  const { frames, lag, caughtUpAt, reconnecting } = stream;
  const playback = usePlayback(game, frames, null);
  const { history } = playback;
  const frame = history.at(-1) ?? newest;
  return (
    <div class="embed">
      <Players game={game} frame={frame} names={namesIn(newest)} lag={playback.atEnd ? lag : null} linked={false} />
      <div class="fitted">
        <BareBoard game={game} history={history} animate={!playback.jumped && frame.seq !== caughtUpAt} />
      </div>
      <Scrubber playback={playback} keys />
      <p class="row spread faint">
        <span role="status">{reconnecting ? t("common.reconnecting") : spectatorHeadline(newest)}</span>
        <a href={`/m/${newest.id}`} target="_blank" rel="noopener">
          {t("broadcast.openOnFairtable")}
        </a>
      </p>
    </div>
  );
}
