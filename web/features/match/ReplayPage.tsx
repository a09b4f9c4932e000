import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useMemo } from "preact/hooks";
import { type Frame, type MatchAnalysis, me, type Replay, useFileQuery, useQuery } from "../../api";
import { useWindowEvent } from "../../browser";
import { Alert, Button, CopyLink, DownloadLink, Icon, PageStatus } from "../../components";
import { type Game, gameNamed, gameOfMatch, useGame } from "../../games";
import { dotted, language, t } from "../../i18n";
import { reasonOf, resultText } from "../../i18n/format";
import { useTitle } from "../../router";
import { AnalysisLink } from "../analysis/AnalysisLink";
import { ReviewCard, remarkAt } from "../analysis/ReviewCard";
import { heldSeat } from "../verification/heldSeats";
import { KeepProof } from "../verification/KeepProof";
import { type MatchFindings, MatchVerdict, matchFindings, OwnWarning } from "../verification/MatchVerdict";
import { describeFault, type Place } from "../verification/statements";
import { useVerification, type Verification } from "../verification/useVerification";
import { MatchLayout, namesIn } from "./MatchLayout";
import { MatchStatus } from "./MatchStatus";
import { closedText } from "./TakenBack";
import { usePlayback } from "./usePlayback";

export function MatchReplayPage({ id }: { id: string }) {
  const { answer, error } = useQuery<Replay>(`matches/${id}/replay`);
  const { error: noGame } = useGame(gameOfMatch(id));
  if (!answer || noGame) return <MatchStatus id={id} error={noGame ?? error} />;
  return <HostedReplay id={id} replay={answer} />;
}

function HostedReplay({ id, replay }: { id: string; replay: Replay }) {
  const held = heldSeat(id);
  // A player whom somebody else has signed out needs their proof most.
  const reader = me.use()?.id ?? (held?.watched ? held.player : undefined);
  const verification = useVerification(`matches/${id}/record`);
  return (
    <ReplayOrError replay={replay} source={id} verification={verification} home={`/m/${id}/replay`}>
      <div class="row filled">
        {reader && replay.frames.at(-1)?.players.some((player) => player?.id === reader) && (
          <KeepProof player={reader} match={id} />
        )}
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
  /** A record that the reader brought, or the id of a match on this server. */
  source: Blob | string;
  verification: Verification;
  /** The `seq` to show first, if the address does not give it. */
  startAt?: number | undefined;
  /** The replay's own address, if it is of a match on this server. */
  home?: string;
  children: ComponentChildren;
}

export function ReplayOrError(props: ReplayProps) {
  const { replay, verification, source } = props;
  const [failed] = useErrorBoundary();
  const match = typeof source === "string" ? source : undefined;
  const findings = useMemo(() => matchFindings(verification, replay, match), [verification.state, replay]);
  const last = replay.frames.at(-1);
  const { game, error } = useGame(last?.game);
  if (last && !game && !error) return <PageStatus />;
  if (last && game && !failed) return <ReplayView {...props} findings={findings} game={game} last={last} />;
  const fault = !replay.cannot_check && replay.fault;
  return (
    <div class="stack narrow">
      <h1>{t("replay.title")}</h1>
      {fault ? <FaultAlert fault={fault} message="replay.notValidAtAll" /> : <Alert>{t("replay.notDrawn")}</Alert>}
      <OwnWarning findings={findings} show={() => null} />
      <MatchVerdict verification={verification} findings={findings} replay={replay} show={() => null} />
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

function ReplayView(props: ReplayProps & { findings: MatchFindings; game: Game; last: Frame }) {
  const { replay, source, verification, findings, home, game, last, children } = props;
  const playback = usePlayback(game, replay.frames, props.startAt ?? (Number(location.hash.slice(1)) || 1));
  const reviewed = playback.stops.length > 1 && gameNamed(last.game)?.info.evaluation;
  const ofMatch = useQuery<MatchAnalysis>(reviewed && home ? `matches/${last.id}/analysis` : null);
  const ofFile = useFileQuery<MatchAnalysis>("replays/analysis", reviewed && source instanceof Blob ? source : null);
  const review = home ? ofMatch : ofFile;
  useTitle(t("replay.title"), game.title());

  useWindowEvent("hashchange", () => playback.goToSeq(Number(location.hash.slice(1)) || 1), [playback.seq]);
  useEffect(() => {
    // Safari allows few changes of address in a row, so wait until the scrubbing stops.
    const timer = home ? setTimeout(() => history.replaceState(null, "", `${home}#${playback.seq}`), 200) : undefined;
    return () => clearTimeout(timer);
  }, [playback.seq]);

  function goTo({ seq }: Place) {
    playback.goToSeq(seq);
    // On a phone the verdict is far below the board.
    document.querySelector(".match-layout .board")?.scrollIntoView({ block: "nearest" });
  }
  const show = (place: Place) => <Button label={t("verdict.show")} onClick={() => goTo(place)} />;

  const notice =
    replay.fault && !replay.cannot_check ? (
      <FaultAlert fault={replay.fault} message="replay.notValid" />
    ) : findings.fault ? (
      <Alert>
        <Icon name="cross" /> {describeFault(findings.fault)}
      </Alert>
    ) : findings.checked?.unknown ? (
      <p class="hint">{t("verdict.headline.cannotCheck")}</p>
    ) : (
      <p class="turn outcome">
        {last.closed
          ? closedText(last.closed)
          : dotted(resultText(last.places, namesIn(last), null), reasonOf(last.reason, last.removal))}
      </p>
    );
  return (
    <MatchLayout
      game={game}
      advice={remarkAt(playback, review.answer) ?? null}
      playback={playback}
      linked={home !== undefined}
      notice={
        <>
          {notice}
          <OwnWarning findings={findings} show={show} table={home && `/m/${last.id}`} />
        </>
      }
    >
      {reviewed && (
        <ReviewCard review={review} playback={playback} game={game} names={namesIn(last)} looks={last.looks} />
      )}
      <AnalysisLink game={game} frames={playback.history} />
      {home && <CopyLink label={t("replay.linkToThisMove")} to={`${home}#${playback.seq}`} />}
      {children}
      <MatchVerdict verification={verification} findings={findings} replay={replay} show={show} />
    </MatchLayout>
  );
}
