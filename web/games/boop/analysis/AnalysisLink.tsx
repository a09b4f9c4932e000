import type { Frame } from "../../../api";
import { LinkButton } from "../../../components";
import { t } from "../../../i18n";
import type { View } from "../view";
import { analysisUrl } from "./positions";

/** To the analysis board, at the last of these frames of boop. from which the game could go on. */
export function AnalysisLink({ frames }: { frames: Frame[] }) {
  const view = (frames as Frame<View>[]).findLast((frame) => !frame.view.winning.length)?.view;
  if (!view) return null;
  return <LinkButton label={t("analysis.analyseThisPosition")} icon="chart" href={analysisUrl(view.position)} />;
}
