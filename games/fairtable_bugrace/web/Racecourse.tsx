import { type BoardProps, t } from "/kit.js";
import { Bug } from "./art/Bug";
import { Icon } from "./art/Icon";
import { Ground, Prize } from "./art/scenery";
import { HALF_WIDTH, SECTION, Track } from "./art/Track";
import { bibOf } from "./format";
import { lookOf, sceneryOf } from "./looks";
import { describe, progressOf } from "./narration";
import { useWalk } from "./useWalk";
import { type Effect, poseOf, type RaceFrame, type View } from "./view";

/** Corners count clockwise from the bottom left, which is the viewer's, so "left" is to their left. */
const CORNERS: Record<number, number[]> = { 2: [0, 2], 3: [0, 1, 3], 4: [0, 1, 2, 3] };
const HUB = 84;

function statusOf({ view, to_act }: RaceFrame, seat: number) {
  if (view.retired.includes(seat)) return "retired";
  if (view.finished.includes(seat)) return "finished";
  if (view.phase === "over") return null;
  if (view.chosen.includes(seat)) return "chosen";
  return to_act.includes(seat) ? "choosing" : null;
}

export function Racecourse({ frame, history, animate, names }: Omit<BoardProps<View, Effect>, "controls" | "hints">) {
  const { view, you } = frame;
  const walk = useWalk(frame, history, animate);
  const scenery = sceneryOf(frame.look);
  const seats = view.bugs.length;
  const way = view.passing === "right" ? -1 : 1;
  const cornerOf = (seat: number) => CORNERS[seats]?.[(seat - (you ?? 0) + seats) % seats] ?? 0;

  // Room for a whole body beyond the line, and more if a bug overshoots.
  const last = Math.max(view.track + 3, ...view.bugs.map((bug) => poseOf(bug).B + 1));
  const length = last * SECTION + HUB;
  const scale = (500 * Math.SQRT2) / (length + HALF_WIDTH + 22);
  const turnOf = (seat: number) => 45 + cornerOf(seat) * 90;
  const place = (seat: number) => `rotate(${turnOf(seat)}) translate(0 ${length})`;

  return (
    <div class="race-table" data-walking={walk ? "" : undefined}>
      <svg class="race-art" viewBox="-500 -500 1000 1000" aria-hidden="true">
        <Ground scenery={scenery} />
        {view.phase === "draft" &&
          view.bugs.map((_, seat) => <Passing key={seat} turn={turnOf(seat) + way * 45} way={way} />)}
        <g transform={`scale(${scale})`}>
          {view.bugs.map((_, seat) => (
            <g key={seat} transform={place(seat)}>
              <Track finish={view.track} last={last + 1} />
            </g>
          ))}
          <Prize scenery={scenery} />
          {view.bugs.map((bug, seat) => (
            <g key={seat} transform={place(seat)} class={view.retired.includes(seat) ? "race-out" : ""}>
              <Bug
                look={lookOf(seat, frame.looks[seat])}
                pose={poseOf(walk?.moments[seat]?.bug ?? bug)}
                seat={seat}
                turn={turnOf(seat)}
                lit={walk?.moments[seat]?.card}
                glide={walk ? walk.pace * 0.85 : 0}
              />
            </g>
          ))}
        </g>
      </svg>
      <ul aria-label={t("bugrace.racers")}>
        {view.bugs.map((bug, seat) => {
          const known = statusOf(frame, seat);
          const status = walk && known === "finished" ? null : known;
          const finalPlace = !walk && frame.players.every(Boolean) && frame.places?.[seat];
          const deciding = status === "chosen" || status === "choosing";
          return (
            <li key={seat} class={`race-nameplate race-corner-${cornerOf(seat)}`} data-status={status}>
              <b>{finalPlace ? t("bugrace.place", { place: finalPlace }) : bibOf(seat)}</b>
              <bdi class="one-line">{names[seat]}</bdi>
              {status && <Icon name={status} />}
              <span class="unseen">
                : {deciding && `${t(`bugrace.racer.${status}`)}, `}
                {progressOf(view, seat)}. {describe(poseOf(bug))}
              </span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** A pack on its way from one track to the next. */
const Passing = ({ turn, way }: { turn: number; way: number }) => (
  <g class="race-passing" transform={`rotate(${turn}) scale(${way} 1)`}>
    <path d="M92 286A300 300 0 0 1-92 286m14 28-14-28 28-14" />
    <rect x="-8" y="276" width="36" height="48" rx="6" transform="rotate(10 0 300)" />
    <rect x="-22" y="276" width="36" height="48" rx="6" transform="rotate(-8 0 300)" />
  </g>
);
