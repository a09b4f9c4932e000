import type { Remark } from "../../api";
import { t } from "../../i18n";
import type { Sides } from "./Chances";

export interface Point {
  /** The playback's stop that it belongs to. */
  stop: number;
  chances: number[];
  remark: Remark | undefined;
}

const [WIDTH, HEIGHT] = [300, 90];
export const SIGNS = { missed_win: "!", blunder: "?" };

interface Props extends Sides {
  points: Point[];
  stop: number;
  last: number;
  onPick(stop: number): void;
}

/** A band for each seat, the first on top, as thick as its chance. */
export function ChancesGraph({ game, looks, points, stop, last, onPick }: Props) {
  const x = (at: number) => (at / Math.max(last, 1)) * WIDTH;
  const y = (chances: number[], seat: number) => HEIGHT * chances.slice(0, seat).reduce((sum, share) => sum + share, 0);
  const edge = (seat: number) => points.map((point) => `${x(point.stop)},${y(point.chances, seat)}`);
  const opening = points[0]?.chances ?? [];

  function pick(event: MouseEvent) {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    onPick(Math.round(((event.clientX - left) / width) * last));
  }

  return (
    <div class="graph">
      <div class="graph-key" aria-hidden="true">
        {opening.map((_, seat) => (
          <game.Mark key={seat} seat={seat} look={looks[seat]} />
        ))}
      </div>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the scrubber and the arrow keys reach the same moves */}
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={t("analysis.graphLabel")} onClick={pick}>
        {opening.map((_, seat) => (
          <polygon
            key={seat}
            fill={game.seatColour(seat, looks[seat])}
            points={[...edge(seat), ...edge(seat + 1).reverse()].join(" ")}
          />
        ))}
        {opening.length === 2 && <path class="graph-even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />}
        <path class="graph-now" d={`M${x(stop)} -3V${HEIGHT + 3}`} />
        {points.map(
          ({ stop: at, chances, remark }) =>
            remark && (
              <g key={at} class="graph-remark" transform={`translate(${x(at)} ${y(chances, 1)})`}>
                <circle r="6" />
                <text y="3.5">{SIGNS[remark.kind]}</text>
              </g>
            ),
        )}
      </svg>
    </div>
  );
}
