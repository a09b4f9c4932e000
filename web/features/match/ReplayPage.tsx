import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { type Frame, type MatchAnalysis, Problem, type Replay, useFileQuery, useQuery } from "../../api";
import { useWindowEvent } from "../../browser";
import { Alert, CopyLink, DownloadLink, Icon, PageStatus } from "../../components";
import { type Game, gameNamed } from "../../games";
import { Advice, boopWithAdvice } from "../../games/boop/analysis/AdviceBoard";
import { AnalysisLink } from "../../games/boop/analysis/AnalysisLink";
import { dotted, language, t } from "../../i18n";
import { reasonOf, resultText } from "../../i18n/format";
import { useTitle } from "../../router";
import { ReviewCard, remarkAt } from "../analysis/ReviewCard";
import { DownloadReceipts } from "../verification/DownloadReceipts";
import { type Source, useVerification } from "../verification/useVerification";
import { describeFault, VerificationReport } from "../verification/VerificationReport";
import { MatchLayout, namesIn } from "./MatchLayout";
import { closedText } from "./TakenBack";
import { usePlayback } from "./usePlayback";

export function MatchReplayPage({ id }: { id: string }) {
  const { answer, error } = useQuery<Replay>(`matches/${id}/replay`);
  const running = error instanceof Problem && error.code === "not_over";
  if (!answer)
    return <PageStatus error={error}>{running && <a href={`/m/${id}`}>{t("disputes.toTable")}</a>}</PageStatus>;
  return (
    <ReplayOrError replay={answer} source={id} home={`/m/${id}/replay`}>
      <div class="row filled">
        <DownloadLink label={t("replay.downloadRecord")} icon="download" route={`matches/${id}/record`} />
        <DownloadLink
          label="GIF"
          icon="download"
          route={`matches/${id}/replay.gif?lang=${language()}`}
          aria-label={t("match.downloadGif")}
        />
      </div>
    </ReplayOrError>
  );
}

interface ReplayProps {
  replay: Replay;
  source: Source;
  /** The replay's own address, if it is of a match on this server. */
  home?: string;
  children: ComponentChildren;
}

export function ReplayOrError(props: ReplayProps) {
  const [failed] = useErrorBoundary();
  const last = props.replay.frames.at(-1);
  const game = last && gameNamed(last.game);
  if (last && game && !failed) return <ReplayView {...props} game={game} last={last} />;
  const { fault } = props.replay;
  return (
    <div class="card stack narrow">
      <h1>{t("replay.title")}</h1>
      {fault ? <FaultAlert fault={fault} message="replay.notValidAtAll" /> : <Alert>{t("replay.notDrawn")}</Alert>}
      {props.children}
    </div>
  );
}

function FaultAlert(props: {
  fault: NonNullable<Replay["fault"]>;
  message: "replay.notValid" | "replay.notValidAtAll";
}) {
  return (
    <Alert>
      <Icon name="cross" /> {t(props.message, { seq: props.fault.seq })} <span lang="en">({props.fault.why})</span>
    </Alert>
  );
}

function ReplayView({ replay, source, home, game, last, children }: ReplayProps & { game: Game; last: Frame }) {
  const playback = usePlayback(game, replay.frames, Number(location.hash.slice(1)) || 1);
  const { verification, again } = useVerification(source, replay);
  const played = playback.stops.length > 1;
  const ofMatch = useQuery<MatchAnalysis>(played && home ? `matches/${last.id}/analysis` : null);
  const ofFile = useFileQuery<MatchAnalysis>("replays/analysis", played && source instanceof Blob ? source : null);
  const review = home ? ofMatch : ofFile;
  const ownFault = typeof verification === "string" ? undefined : verification.fault;
  useTitle(t("replay.title"), game.title());

  useWindowEvent("hashchange", () => playback.goToSeq(Number(location.hash.slice(1)) || 1), [playback.seq]);
  useEffect(() => {
    // Safari allows few changes of address in a row, so wait until the scrubbing stops.
    const timer = home ? setTimeout(() => history.replaceState(null, "", `${home}#${playback.seq}`), 200) : undefined;
    return () => clearTimeout(timer);
  }, [playback.seq]);

  const isBoop = game.id === boopWithAdvice.id;
  const notice = replay.fault ? (
    <FaultAlert fault={replay.fault} message="replay.notValid" />
  ) : ownFault ? (
    <Alert>
      <Icon name="cross" /> {describeFault(ownFault)}
    </Alert>
  ) : (
    <p class="turn">
      {last.closed
        ? closedText(last.closed)
        : dotted(resultText(last.places, namesIn(last), null), reasonOf(last.reason, last.removal))}
    </p>
  );
  return (
    <Advice.Provider value={remarkAt(playback, review.answer)}>
      <MatchLayout
        game={isBoop ? boopWithAdvice : game}
        playback={playback}
        linked={home !== undefined}
        notice={notice}
      >
        {played && (
          <ReviewCard review={review} playback={playback} game={game} names={namesIn(last)} looks={last.looks} />
        )}
        {isBoop && <AnalysisLink frames={playback.history} />}
        {home && <CopyLink label={t("replay.linkToThisMove")} to={`${home}#${playback.seq}`} />}
        {children}
        <DownloadReceipts match={last.id} />
        <VerificationReport verification={verification} again={again} />
        {replay.sound && !ownFault && (
          <p class="faint">
            <Icon name="tick" /> {t("replay.valid")}
          </p>
        )}
      </MatchLayout>
    </Advice.Provider>
  );
}
