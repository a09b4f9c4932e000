import type { RosterProblem } from "../../../api";
import { tIfKnown } from "../../../i18n";

export const explainRosterProblem = ({ reason, params, detail }: RosterProblem): string =>
  tIfKnown(`roster.problem.${reason}`, params) ?? detail;
