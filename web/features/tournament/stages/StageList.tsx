import type { Tournament } from "../../../api";
import { dotted, t } from "../../../i18n";
import { clockName } from "../../../i18n/format";
import { timeName } from "../dates/times";
import { isClosed } from "../tournament";
import { presentStage, stageCount } from "./progress";
import { allStages } from "./terms";
import { changeInWords, stageName } from "./words";

/** The stages in a line, with the one that is on marked. */
export function StageList({ tournament }: { tournament: Tournament }) {
  if (stageCount(tournament) < 2) return null;
  const present = tournament.status === "running" && presentStage(tournament);
  return (
    <ol class="stage-list unprinted" aria-label={t("settings.section.stages")}>
      {allStages(tournament).map(({ clock, starts_at }, at) => {
        const advance = tournament.stages[at - 1]?.advance;
        const awaited = at >= presentStage(tournament) && !isClosed(tournament);
        return (
          <li key={at} aria-current={at + 1 === present && "step"}>
            <b>{stageName(tournament, at + 1)}</b>{" "}
            <span>
              {dotted(
                advance && t("stages.top", { count: advance }),
                clockName(clock),
                awaited && starts_at && timeName(starts_at),
              )}
            </span>
          </li>
        );
      })}
    </ol>
  );
}

/** Everyone is told of a cut that was made on a result which has since been corrected. */
export function CutChanges({ tournament }: { tournament: Tournament }) {
  return (
    <>
      {tournament.cut_changes.map((change) => (
        <p key={change.stage} class="hint cut-change">
          <b>{t("cut.correctedSince", { number: change.stage - 1 })}</b> <bdi>{changeInWords(change)}</bdi>{" "}
          {t(isClosed(tournament) ? "cut.stood" : "cut.stands", { number: change.stage })}
        </p>
      ))}
    </>
  );
}
