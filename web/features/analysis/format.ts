import { Problem } from "../../api";
import type { Game } from "../../games";
import { language, t } from "../../i18n";
import { explain } from "../../i18n/refusals";

export const percent = (share: number): string => share.toLocaleString(language(), { style: "percent" });

export const explainAnalysisError = (error: unknown, game: Game): string =>
  error instanceof Problem && error.reason === "own_match" ? t("analysis.closedWhilePlaying") : explain(error, game);
