import { bibOf, lettered } from "../format";
import type { Look } from "../looks";
import { LEGS, type Leg, type Pose } from "../view";
import { Body, COLOURS, INK, STEEL } from "./Body";
import { FOOTING, yOf } from "./Track";
import { useGlide } from "./useGlide";

const LIT = "#ffe14d";

interface Props {
  look: Look;
  pose: Pose;
  seat?: number | undefined;
  /** Legs to pick out, as on a card. */
  lit?: string | undefined;
  /** Writes each leg's name on its foot. */
  labelled?: boolean;
  /** Milliseconds to reach a new pose. */
  glide?: number;
  /** Degrees by which its track is turned, so that the letter can stay upright. */
  turn?: number;
}

export const sideOf = (leg: Leg): number => (leg[0] === "L" ? -1 : 1);

export const Bug = ({ pose, glide = 0, ...rest }: Props) => <StillBug {...rest} pose={useGlide(pose, glide)} />;

export function StillBug({ look, pose, seat, lit = "", labelled = false, turn = 0 }: Omit<Props, "glide">) {
  const middle = yOf(pose.B + 1);
  // It leans towards the side that lags, which makes the walk a waddle.
  const lean = Math.max(-5, Math.min(5, (pose.L1 + pose.L2 + pose.L3 - pose.R1 - pose.R2 - pose.R3) * 1.5));
  return (
    <g class="race-bug" stroke-linecap="round" stroke-linejoin="round">
      <ellipse cx="4" cy={middle + 9} rx="32" ry="58" opacity=".14" />
      {LEGS.map((leg) => {
        const side = sideOf(leg);
        const lift = Math.sin((pose[leg] % 1) * Math.PI);
        const hip = middle + (Number(leg[1]) - 2) * 22 + 4;
        const [x, y] = [side * (FOOTING + lift * 10), yOf(pose[leg])];
        const [kneeX, kneeY] = [side * (39 + lift * 7), hip + (y - hip) * 0.3 - 5];
        const limb = `M${side * 8} ${hip}L${kneeX} ${kneeY} ${x} ${y}`;
        const shine = lit.includes(leg);
        const size = (labelled ? 13 : 8.5) + lift * 3;
        const shoe = shine ? LIT : labelled ? "#fff" : COLOURS[look.species];
        return (
          <g key={leg} stroke={INK} stroke-width="2.5">
            <path d={limb} fill="none" stroke-width="7" />
            <path d={limb} fill="none" stroke={shine ? LIT : look.robot ? STEEL : "#6b5873"} stroke-width="3" />
            {look.robot && <circle cx={kneeX} cy={kneeY} r="4" fill={STEEL} stroke-width="2" />}
            <rect
              x={x - size}
              y={y - size}
              width={size * 2}
              height={size * 2}
              rx={look.robot ? 4 : size}
              fill={shoe}
              stroke-width={shine ? 4 : 2.5}
            />
            {labelled && (
              <text x={x} y={y + 4.5} font-size="13" fill={INK} stroke="none">
                {lettered(leg)}
              </text>
            )}
          </g>
        );
      })}
      <g transform={`translate(0 ${middle}) rotate(${lean})`}>
        <Body look={look} />
        {seat !== undefined && (
          <Bib seat={seat} place={`translate(0 20) rotate(${-turn}) scale(${labelled ? 1 : 1.2})`} />
        )}
      </g>
    </g>
  );
}

/** The racer's letter. */
export const Bib = ({ seat, place }: { seat: number; place: string }) => (
  <g transform={place}>
    <circle r="13" fill="#fff" stroke={INK} stroke-width="2" />
    <text y="6.5" font-size="19" fill={INK}>
      {bibOf(seat)}
    </text>
  </g>
);
