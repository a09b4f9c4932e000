import type { RatingPoint } from "../../api";
import { DataTable } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { signed } from "./format";

const MOST_DOTS = 30;

/** A step to a game, not to a day: an evening's tournament would otherwise be one upright line. */
export function RatingChart({ history }: { history: RatingPoint[] }) {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const start = first.rating - first.change;
  const ratings = [start, ...history.map((point) => point.rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const lines = gridlines(low, high);
  const [bottom, top] = [Math.min(...lines), Math.max(...lines)];
  // In percentages, so that the text keeps its size at any width.
  const x = (step: number) => `${(100 * step) / history.length}%`;
  const y = (rating: number) => `${(100 * (top - rating)) / (top - bottom)}%`;
  const [from, to] = [dateOf(first.at, false), dateOf(last.at, false)];
  return (
    <>
      <div class="rating-chart">
        <svg role="img" aria-label={t("ratings.chartSummary", { from: start, to: last.rating, low, high })}>
          {lines.map((rating) => (
            <g key={rating}>
              <line class="rating-grid" x1="0" x2="100%" y1={y(rating)} y2={y(rating)} />
              <text x="-8" y={y(rating)} dy="0.35em" text-anchor="end">
                {rating}
              </text>
            </g>
          ))}
          {history.map(({ rating, change, at }, step) => (
            <g key={step}>
              <line x1={x(step)} y1={y(rating - change)} x2={x(step + 1)} y2={y(rating)} />
              {history.length - step <= (history.length > MOST_DOTS ? 1 : MOST_DOTS) && (
                <circle cx={x(step + 1)} cy={y(rating)} r="4">
                  <title>{`${dateOf(at)}: ${rating} (${signed(change)})`}</title>
                </circle>
              )}
            </g>
          ))}
          {from !== to && (
            <text y="100%" dy="1.6em">
              {from}
            </text>
          )}
          <text x="100%" y="100%" dy="1.6em" text-anchor="end">
            {to}
          </text>
        </svg>
      </div>
      <details class="rating-points">
        <summary>{t("ratings.showAsTable")}</summary>
        <Points history={history} />
      </details>
    </>
  );
}

function Points({ history }: { history: RatingPoint[] }) {
  return (
    <DataTable class="rating-table" columns={[t("ratings.gameColumn"), t("common.rating"), t("ratings.change")]}>
      {[...history].reverse().map(({ at, match, rating, change }, row) => (
        <tr key={row}>
          <th scope="row">{match ? <a href={`/m/${match}/replay`}>{dateOf(at)}</a> : dateOf(at)}</th>
          <td>{rating}</td>
          <td>{signed(change)}</td>
        </tr>
      ))}
    </DataTable>
  );
}

/** A few round figures that enclose the range. */
function gridlines(low: number, high: number): number[] {
  const step = [25, 50, 100, 250, 500, 1000].find((size) => high - low <= size * 4) ?? 2500;
  const bottom = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - bottom, 1) + 1;
  return Array.from({ length: count }, (_, line) => (bottom + line) * step);
}
