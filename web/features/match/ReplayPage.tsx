import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { type Frame, type MatchAnalysis, Problem, type Replay, request, useQuery } from "../../api";
import { useWindowEvent } from "../../browser";
import {
  Alert,
  Button,
  CopyLink,
  DownloadLink,
  ErrorMessage,
  FileButton,
  Icon,
  PageStatus,
  useAttempt,
} from "../../components";
import { type Game, gameNamed } from "../../games";
import { Advice, boopWithAdvice } from "../../games/boop/analysis/AdviceBoard";
import { AnalysisLink } from "../../games/boop/analysis/AnalysisLink";
import { dotted, t } from "../../i18n";
import { reasonOf, resultText } from "../../i18n/format";
import { useTitle } from "../../router";
import { ReviewCard, remarkAt } from "../analysis/ReviewCard";
import { DownloadReceipts } from "../verification/DownloadReceipts";
import { type Source, useVerification } from "../verification/useVerification";
import { describeFault, VerificationReport } from "../verification/VerificationReport";
import { MatchLayout, namesIn } from "./MatchLayout";
import { closedText } from "./TakenBack";
import { usePlayback } from "./usePlayback";

const LARGEST = 2 * 1024 * 1024;

export function MatchReplayPage({ id }: { id: string }) {
  const { answer, error } = useQuery<Replay>(`matches/${id}/replay`);
  if (!answer) return <PageStatus error={error} />;
  return (
    <ReplayOrError replay={answer} source={id} home={`/m/${id}/replay`}>
      <DownloadLink label={t("replay.downloadRecord")} icon="download" route={`matches/${id}/record`} />
    </ReplayOrError>
  );
}

export function FileReplayPage() {
  const [shown, setShown] = useState<{ replay: Replay; source: File }>();
  const { attempt, error } = useAttempt();
  useTitle(t("replay.openRecord"));
  async function open(file: File) {
    if (file.size > LARGEST) throw new Problem({ code: "too_large" });
    const opened = await request<Replay>("POST", "replays", file);
    if (!opened.frames.length) throw new Problem({ code: "bad_record" });
    setShown({ replay: opened, source: file });
  }
  return shown ? (
    <ReplayOrError {...shown}>
      <Button label={t("replay.openAnotherRecord")} onClick={() => setShown(undefined)} />
    </ReplayOrError>
  ) : (
    <div class="card stack narrow">
      <h1>{t("replay.openRecord")}</h1>
      <p>{t("replay.fileIntro")}</p>
      <FileButton label={t("replay.chooseFile")} onChoose={(file) => attempt(() => open(file))} />
      <ErrorMessage error={error} />
    </div>
  );
}

interface ReplayProps {
  replay: Replay;
  source: Source;
  /** The replay's own address, if it is of a match on this server. */
  home?: string;
  children: ComponentChildren;
}

function ReplayOrError(props: ReplayProps) {
  const [failed] = useErrorBoundary();
  const last = props.replay.frames.at(-1);
  const game = last && gameNamed(last.game);
  if (!last || !game || failed) return <PageStatus error={new Problem({ code: "bad_record" })} />;
  return <ReplayView {...props} game={game} last={last} />;
}

function ReplayView({ replay, source, home, game, last, children }: ReplayProps & { game: Game; last: Frame }) {
  const playback = usePlayback(game, replay.frames, Number(location.hash.slice(1)) || 1);
  const { verification, again } = useVerification(source, replay);
  const review = useQuery<MatchAnalysis>(home && playback.stops.length > 1 ? `matches/${last.id}/analysis` : null);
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
    <Alert>
      <Icon name="cross" /> {t("replay.notValid", { seq: replay.fault.seq })}{" "}
      <span lang="en">({replay.fault.why})</span>
    </Alert>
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
        {home && playback.stops.length > 1 && (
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
