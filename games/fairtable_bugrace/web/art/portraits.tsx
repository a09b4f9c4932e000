// The bugs away from a real table.

import { type Look, lookOf } from "../looks";
import { poseOf } from "../view";
import { Body } from "./Body";
import { Bib, StillBug } from "./Bug";
import { Ground, Prize } from "./scenery";
import { Track } from "./Track";

export const Mark = ({ seat, look }: { seat: number; look?: string | null | undefined }) => (
  <svg class="race-art race-mark" viewBox="-66 -70 132 132" aria-hidden="true">
    <g transform="translate(-16 0) rotate(-12) scale(1.1 .92)">
      <Body look={lookOf(seat, look)} />
    </g>
    <Bib seat={seat} place="translate(30 26) scale(2.5)" />
  </svg>
);

export const Portrait = ({ look }: { look: Look }) => (
  <svg class="race-art" viewBox="-76 -146 152 160" aria-hidden="true">
    <StillBug look={look} pose={poseOf()} />
  </svg>
);

const RIVALS = [
  { turn: 78, bug: "1 4,2,1 3,2,1" },
  { turn: -78, bug: "1 3,2,1 4,3,1" },
];

export const Cover = () => (
  <svg class="race-art race-glade race-cover" viewBox="-480 -320 960 640" aria-hidden="true">
    <Ground scenery="glade" />
    <g transform="translate(0 -20) scale(2)">
      {RIVALS.map(({ turn, bug }, seat) => (
        <g key={turn} transform={`rotate(${turn}) translate(0 236)`}>
          <Track finish={4} first={-2} last={6} />
          <StillBug look={lookOf(seat * 2)} pose={poseOf(bug)} />
        </g>
      ))}
      <g transform="scale(.8)">
        <Prize scenery="glade" />
      </g>
    </g>
  </svg>
);
