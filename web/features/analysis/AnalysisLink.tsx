import type { Frame } from "../../api";
import { LinkButton } from "../../components";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { analysisUrl } from "./addresses";

/** To the game's analysis board, if it has one, at the last of these frames from which play could go on. */
export function AnalysisLink({ game, frames }: { game: Game; frames: Frame[] }) {
  const position = frames.map(({ view }) => game.analysisBoard?.positionOf(view)).findLast(Boolean);
  if (!position) return null;
  return <LinkButton label={t("analysis.analyseThisPosition")} icon="chart" href={analysisUrl(game.id, position)} />;
}
