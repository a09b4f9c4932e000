import { tIfKnown } from "../../../i18n";
import type { Doubt } from "../shapes";

export const explainRosterProblem = ({ reason, params, detail }: Doubt): string =>
  tIfKnown(`roster.problem.${reason}`, params) ?? detail;
