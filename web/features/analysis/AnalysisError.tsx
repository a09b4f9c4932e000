import { Problem } from "../../api";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { explain } from "../../i18n/refusals";

/** Why there is no analysis, with the way to the reader's own game if that is what stands in the way. */
export function AnalysisError({ error, game }: { error: unknown; game: Game }) {
  if (!(error instanceof Problem) || error.reason !== "own_match") return <>{explain(error, game)}</>;
  return (
    <>
      {t("analysis.closedWhilePlaying")} <a href={`/m/${error.params.match}`}>{t("analysis.toOwnGame")}</a>
    </>
  );
}
