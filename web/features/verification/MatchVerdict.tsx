import type { Replay } from "../../api";
import { Card } from "../../components";
import { t } from "../../i18n";
import { Fault } from "./chain";
import { checkFrames } from "./checkFrames";
import { cannotCheck, describeFault, recordParts, signingStatements, warnings } from "./statements";
import type { Verification } from "./useVerification";
import { CheckProgress, FullCheck, Headline, type ShowPlace, Statements, useTypedKey, VerdictParts } from "./Verdict";
import type { RecordOutcome } from "./verifyFile";

export interface MatchFindings {
  checked?: RecordOutcome["checked"];
  /** What this device found, in the record or in how the server draws it. */
  fault?: Fault;
  /** Whether a player is drawn under another name than the one that was signed. */
  renamed?: boolean;
}

/** `match` is the one that the reader asked for, if they did not bring the file. */
export function matchFindings({ state }: Verification, replay?: Replay, match?: string): MatchFindings {
  if (state.stage !== "done") return {};
  const { outcome } = state;
  if (outcome.fault) return { fault: outcome.fault };
  if (outcome.kind !== "record" || (match && outcome.checked.events[0]?.match !== match))
    return { fault: new Fault("frames", 1) };
  try {
    const renamedAt = replay ? checkFrames(outcome.checked.events, replay) : null;
    // The host draws its own matches with the players' present names, but a file as it was signed.
    if (renamedAt && !match) throw new Fault("frames", renamedAt);
    return { checked: outcome.checked, renamed: renamedAt !== null };
  } catch (fault) {
    if (fault instanceof Fault) return { fault };
    throw fault;
  }
}

export function MatchVerdict(props: {
  verification: Verification;
  findings: MatchFindings;
  /** Undefined if the server has not drawn it. */
  replay: Replay | undefined;
  show: ShowPlace;
}) {
  const { verification, findings, replay, show } = props;
  const [{ state }, { checked, fault, renamed }] = [verification, findings];
  const [parts, warned] = [checked && recordParts(checked), warnings(checked?.own ?? [])];
  const typedKey = useTypedKey(checked?.hostKeys);
  if (replay?.sound) parts?.word.unshift(t("verdict.word.rules_by_host"));
  else if (!checked?.unknown) parts?.unchecked.unshift(t("verdict.unchecked.rules_here"));
  if (replay?.frames.length) parts?.proved.push(t("verdict.proved.frames"));
  parts?.word.unshift(...warned, renamed && t("verdict.word.renamed"));
  return (
    <Card title={t("verdict.title")}>
      <CheckProgress verification={verification} />
      {fault && <Headline tone="bad" text={describeFault(fault)} />}
      {state.stage === "done" && checked && parts && (
        <>
          {replay?.fault && !replay.cannot_check ? (
            <Headline tone="bad" text={t("verdict.headline.serverFault", { seq: replay.fault.seq })} />
          ) : typedKey.differs ? (
            <Headline tone="bad" text={t("verdict.headline.otherKey")} />
          ) : warned.length ? (
            <Headline tone="bad" text={t("verdict.headline.notOwn")} />
          ) : checked.unknown ? (
            <Headline tone="open" text={cannotCheck(checked.unknown)} />
          ) : (
            <Headline tone="pass" text={t("verdict.headline.match")} />
          )}
          <Statements said={signingStatements(checked.signings)} show={show} />
          <VerdictParts parts={parts} done={state} sealed={checked} typedKey={typedKey} show={show} />
        </>
      )}
      <FullCheck state={state} />
    </Card>
  );
}

/** For the top of the replay, where the reader sees it without looking for it. */
export function OwnWarning({
  findings,
  show,
  table,
}: {
  findings: MatchFindings;
  show: ShowPlace;
  table?: string | undefined;
}) {
  const warned = warnings(findings.checked?.own ?? []);
  return warned.length ? (
    <div class="refusal stack" role="alert">
      <Statements said={warned} show={show} />
      <p>
        {t("verdict.notOwnAdvice")} {table && <a href={table}>{t("disputes.toTable")}</a>}
      </p>
    </div>
  ) : null;
}
