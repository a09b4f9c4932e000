// How a table of standings shows who goes through.

import type { Standing } from "../../../api";
import { t } from "../../../i18n";

/** In the table of a `stage` that is over, it is those who went further. */
export const goesThrough = (row: Standing, stage: number): boolean =>
  row.qualifies ?? (stage > 0 && (row.stage ?? 1) > stage);

/** The first row below the line, if some of the `rows` are above it. */
export function firstBelow(rows: Standing[], stage: number): Standing | undefined {
  const last = rows.findLastIndex((row) => goesThrough(row, stage));
  return last < 0 ? undefined : rows[last + 1];
}

export const ThroughMark = () => (
  <span class="through" role="img" aria-label={t("bracket.goesThrough")}>
    ✓
  </span>
);
