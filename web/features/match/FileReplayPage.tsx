// Checks a file that the reader brings, or a tournament of this site, and opens its games.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem, type Replay, request } from "../../api";
import { Alert, Button, DownloadLink, ErrorMessage, FileButton, Loading, useAttempt } from "../../components";
import { t } from "../../i18n";
import { query, useTitle } from "../../router";
import { BundleVerdict } from "../verification/BundleVerdict";
import type { Held } from "../verification/heldProof";
import { MatchVerdict, matchFindings, OwnWarning } from "../verification/MatchVerdict";
import { excerpt, LARGEST_FILE } from "../verification/readLines";
import { describeFault, type Place } from "../verification/statements";
import { type Done, type Source, useVerification, type Verification } from "../verification/useVerification";
import { CheckProgress, FullCheck } from "../verification/Verdict";
import type { BundleOutcome } from "../verification/verifyFile";
import { ReplayOrError } from "./ReplayPage";

const LARGEST_TO_DRAW = 2 * 1024 * 1024;

export function FileReplayPage() {
  const [file, setFile] = useState<File>();
  const tournament = /^[\w-]+$/.exec(new URLSearchParams(query.use()).get("tournament") ?? "")?.[0];
  useTitle(t(tournament ? "tournament.check" : "verdict.openFile"));
  if (tournament) {
    const route = `tournaments/${tournament}/bundle`;
    return (
      <CheckedFile key={route} source={route}>
        <div class="row">
          <DownloadLink label={t("tournament.downloadRecord")} icon="download" route={route} />
          <a href={`/t/${tournament}`}>{t("verdict.toTournament")}</a>
        </div>
      </CheckedFile>
    );
  }
  return file ? (
    <CheckedFile source={file}>
      <Button label={t("verdict.openAnother")} onClick={() => setFile(undefined)} />
    </CheckedFile>
  ) : (
    <div class="card stack narrow">
      <h1>{t("verdict.openFile")}</h1>
      <p>{t("verdict.fileIntro")}</p>
      <FileButton label={t("verdict.chooseFile", { size: LARGEST_FILE / 2 ** 20 })} onChoose={setFile} />
    </div>
  );
}

/** Its children are the ways on from it. */
function CheckedFile(props: { source: Source; held?: Held; startAt?: number; children: ComponentChildren }) {
  const { source, children } = props;
  const verification = useVerification(source, props.held);
  const { state } = verification;
  if (state.stage !== "done")
    return (
      <div class="card stack narrow">
        <h1>{t(typeof source === "string" ? "tournament.check" : "verdict.openFile")}</h1>
        <CheckProgress verification={verification} />
        {state.stage !== "checking" && state.stage !== "downloading" && <FullCheck state={state} />}
        {children}
      </div>
    );
  const { outcome } = state;
  return outcome.kind === "bundle" ? (
    <CheckedBundle done={{ ...state, outcome }} ours={typeof source === "string"}>
      {children}
    </CheckedBundle>
  ) : (
    <CheckedMatch done={state} verification={verification} startAt={props.startAt}>
      {children}
    </CheckedMatch>
  );
}

/** The server draws the boards. The verdict does not wait for that, or depend on it. */
function CheckedMatch(props: {
  done: Done;
  verification: Verification;
  startAt: number | undefined;
  children: ComponentChildren;
}) {
  const { done, verification, startAt, children } = props;
  const [drawn, setDrawn] = useState<{ replay: Replay; source: Blob }>();
  const { attempt, error } = useAttempt();
  const draw = () =>
    attempt(async () => {
      // A proof's receipts and keys stay on this device.
      const { proofFrom } = done.outcome;
      const source = proofFrom ? await excerpt(done.file, proofFrom, Infinity) : done.file;
      if (source.size > LARGEST_TO_DRAW) throw new Problem({ code: "too_large", reason: "large_record" });
      setDrawn({ replay: await request<Replay>("POST", "replays", source), source });
    });
  useEffect(() => void draw(), []);
  if (drawn)
    return (
      <ReplayOrError {...drawn} verification={verification} startAt={startAt}>
        {children}
      </ReplayOrError>
    );
  if (!error) return <Loading />;
  const findings = matchFindings(verification);
  return (
    <div class="stack narrow">
      <h1>{t("replay.title")}</h1>
      <ErrorMessage error={error} />
      <Button label={t("common.tryAgain")} onClick={draw} />
      <OwnWarning findings={findings} show={() => null} />
      <MatchVerdict verification={verification} findings={findings} replay={undefined} show={() => null} />
      {children}
    </div>
  );
}

function CheckedBundle(props: { done: Done<BundleOutcome>; ours: boolean; children: ComponentChildren }) {
  const { file, outcome } = props.done;
  const [game, setGame] = useState<{ record: Blob } & Place>();
  const { attempt, busy, error } = useAttempt();
  useEffect(() => {
    scrollTo(0, 0);
    document.querySelector("main")?.focus({ preventScroll: true });
  }, [game]);
  function open(place: Place, label: string) {
    const lines = outcome.games.find(({ id }) => id === place.match);
    // In a tab of its own, since coming back would start a long check again.
    if (props.ours)
      return (
        <a href={`/m/${encodeURIComponent(place.match)}/replay#${place.seq}`} target="_blank" rel="noopener">
          {label}
        </a>
      );
    const read = async () => lines && setGame({ ...place, record: await excerpt(file, lines.first, lines.last) });
    return <Button label={label} aria-disabled={busy} onClick={() => attempt(read)} />;
  }
  if (game) {
    const back = <Button label={t("verdict.backToTournament")} onClick={() => setGame(undefined)} />;
    return (
      <div class="stack">
        <div class="row">{back}</div>
        {outcome.fault && <Alert>{describeFault(outcome.fault, true)}</Alert>}
        <CheckedFile
          source={game.record}
          held={{ ...outcome.held, successions: outcome.successions, keptHostKey: null }}
          startAt={game.seq}
        >
          {null}
        </CheckedFile>
      </div>
    );
  }
  return (
    <div class="stack reading">
      <h1>
        <bdi>{outcome.name || t("common.tournament")}</bdi>
      </h1>
      <ErrorMessage error={error} />
      <BundleVerdict done={props.done} open={open} />
      {props.children}
    </div>
  );
}
