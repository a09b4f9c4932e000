import { t } from "/kit.js";
import { Bug, sideOf } from "./art/Bug";
import { FOOTING, SECTION, Track, yOf } from "./art/Track";
import type { Look } from "./looks";
import { describe } from "./narration";
import { LEGS, type Pose, type RaceControls } from "./view";

/** The viewer's own bug, as it stands before this round's run. */
export interface Runner {
  seat: number;
  look: Look;
  start: Pose;
  track: number;
}

/** What each of a racer's panels is given. */
export interface PanelProps {
  runner: Runner;
  controls: RaceControls | null;
  hints: boolean;
}

const IN_SIGHT = 6.5;

export function CloseUp({ runner, pose = runner.start, lit }: { runner: Runner; pose?: Pose; lit?: string }) {
  const { seat, look, start, track } = runner;
  const top = Math.max(start.B - 1.6 + IN_SIGHT, Math.max(pose.L1, pose.R1, pose.B + 2.5) + 0.6);
  const trails = LEGS.filter((leg) => pose[leg] > start[leg]).map(
    (leg) => `M${sideOf(leg) * FOOTING} ${yOf(start[leg])}V${yOf(pose[leg])}`,
  );
  return (
    <svg
      class="race-art race-close-up"
      viewBox={`-76 0 152 ${IN_SIGHT * SECTION}`}
      role="img"
      aria-label={`${t("bugrace.yourBug")}. ${describe(pose)}`}
    >
      <g class="race-camera" style={{ transform: `translateY(${-yOf(top)}px)` }}>
        <Track finish={track} first={Math.max(1, start.B - 5)} last={start.B + 12} />
        <path d={trails.join("")} class="race-trails" />
        <Bug look={look} pose={pose} seat={seat} lit={lit} labelled glide={240} />
      </g>
    </svg>
  );
}
