// Eight bodies, seen from above and facing up. Each is three sections long, from y = -60 to 60.

import type { ComponentChildren } from "/kit.js";
import type { Look, Species } from "../looks";

export const INK = "#2d2431";
export const STEEL = "#cdd6e2";
const GLOW = "#8ff6ff";

export const COLOURS: Record<Species, string> = {
  ladybird: "#ee4b3c",
  stag: "#3f8ae8",
  bee: "#ffc531",
  ant: "#b273e6",
};

/** Draws the right half, and its reflection. */
const Both = ({ children }: { children: ComponentChildren }) => (
  <>
    {children}
    <g transform="scale(-1 1)">{children}</g>
  </>
);

const Face = ({ y, smile = INK }: { y: number; smile?: string }) => (
  <g transform={`translate(0 ${y})`}>
    <Both>
      <circle cx="8.5" r="7.5" fill="#fff" stroke-width="1.5" />
      <circle cx="8" cy="-1.5" r="3.8" fill={INK} stroke="none" />
    </Both>
    <path d="M-7-3h.1M9.5-3h.1" stroke="#fff" />
    <path d="M-4 9q4 4 8 0" fill="none" stroke={smile} stroke-width="1.8" />
  </g>
);

const Visor = ({ y }: { y: number }) => (
  <g transform={`translate(0 ${y})`}>
    <rect x="-14" y="-6" width="28" height="12" rx="5" fill={INK} />
    <path d="M-6-2v4M6-2v4" stroke={GLOW} stroke-width="5" />
  </g>
);

const Shine = ({ d }: { d: string }) => <path d={d} fill="none" stroke="#fff" stroke-width="4" opacity=".5" />;
const Dots = ({ d, size, colour = INK }: { d: string; size: number; colour?: string }) => (
  <path d={d} stroke={colour} stroke-width={size} />
);

const INSECTS: Record<Species, () => ComponentChildren> = {
  ladybird: () => (
    <>
      <Both>
        <path d="M7-54q2-12 13-14" fill="none" />
        <circle cx="21" cy="-68" r="3.5" />
      </Both>
      <ellipse cy="-38" rx="21" ry="20" fill="#4a3c50" />
      <path d="M0-26C24-26 34-8 34 16S20 60 0 60-34 40-34 16-24-26 0-26Z" />
      <path d="M0-26V60" />
      <Both>
        <Dots d="M15-9h.1M14 43h.1" size={12} />
        <Dots d="M25 10h.1M24 28h.1" size={8} />
      </Both>
      <Shine d="M-28 1q2-12 10-18" />
      <Face y={-45} smile="#fff" />
    </>
  ),
  stag: () => (
    <>
      <Both>
        <path d="M7-52q10-6 9-13l-8-1 7-5q-2-6-9-10 19 1 20 16 0 11-9 18Z" fill="#f6dfae" />
      </Both>
      <path d="M-26-6h52v30C26 48 14 60 0 60S-26 48-26 24Z" />
      <path d="M0-6V60" />
      <Both>
        <path d="M18 4v20q0 14-7 23" fill="none" stroke="#2560b4" />
      </Both>
      <rect x="-24" y="-29" width="48" height="25" rx="11" fill="#2b6ac4" />
      <rect x="-20" y="-57" width="40" height="32" rx="14" />
      <Shine d="M-17-15q0-4 5-5" />
      <Face y={-44} />
    </>
  ),
  bee: () => (
    <>
      <Both>
        <path d="M6-55q0-16 10-16 6 1 3 7" fill="none" />
      </Both>
      <path d="M-5 54 0 66 5 54" fill={INK} />
      <ellipse cy="18" rx="25" ry="39" />
      <path d="M-25 14q25 9 50 0l-1 12q-24 9-48 0ZM-21 38q21 8 42 0l-5 9q-16 6-32 0Z" fill={INK} stroke-width="1" />
      <ellipse cy="-15" rx="20" ry="15" fill="#a5671f" />
      <Both>
        <path d="M8-18C30-22 46 8 39 20 30 30 12 6 8-18Z" fill="#e9f8ff" fill-opacity=".85" stroke-width="2" />
        <path d="M12-13 32 12" stroke="#9cc4da" stroke-width="1.5" />
      </Both>
      <ellipse cy="-41" rx="20" ry="17" />
      <Face y={-44} />
    </>
  ),
  ant: () => (
    <>
      <Both>
        <path d="M6-56l6-15 15-4" fill="none" />
      </Both>
      <ellipse cy="-10" rx="13" ry="19" fill="#8f50c6" />
      <path d="M0 2C16 2 24 14 24 27 24 44 10 57 0 62-10 57-24 44-24 27-24 14-16 2 0 2Z" />
      <path d="M-19 41q19 9 38 0M-12 51q12 5 24 0" fill="none" stroke="#7a3fb0" />
      <Shine d="M-18 24q0-8 5-12" />
      <path d="M0-60C15-60 22-52 22-43 22-32 10-24 0-24S-22-32-22-43C-22-52-15-60 0-60Z" />
      <Face y={-45} />
    </>
  ),
};

const ROBOTS: Record<Species, () => ComponentChildren> = {
  ladybird: () => (
    <>
      <Both>
        <path d="M9-55v-8l9-6" fill="none" />
        <circle cx="20" cy="-70" r="4" fill={GLOW} />
      </Both>
      <path d="M-21-24v-23l9-10h24l9 10v23Z" fill={STEEL} />
      <path d="M-17-26h34L34-6v44L16 60h-32L-34 38V-6Z" />
      <path d="M-4-26h8v86h-8Z" fill={STEEL} stroke-width="2" />
      <Both>
        <g fill={GLOW} stroke-width="3.5">
          <circle cx="17" cy="-8" r="5" />
          <circle cx="17" cy="42" r="5" />
        </g>
        <path d="M23 11h6m-6 6h6m-6 6h6" stroke-width="2" />
      </Both>
      <Visor y={-42} />
    </>
  ),
  stag: () => (
    <>
      <Both>
        <path d="M9-54l8-9-8-4 8-4-10-10 14 2 7 14-10 15Z" fill={STEEL} />
        <path d="M7 52h12l2 10H5Z" fill="#ffae45" />
      </Both>
      <path d="M-26-4h52v44L18 54h-36L-26 40Z" />
      <path d="M-18-29h36l7 9v16h-50v-16Z" fill={STEEL} />
      <path d="M-9-22v11m9-11v11m9-11v11M-14 40h28m-24 7h20" stroke-width="2" />
      <rect x="-20" y="-56" width="40" height="27" rx="4" />
      <Both>
        <Dots d="M20 3h.1M20 32h.1" size={4} colour={GLOW} />
      </Both>
      <Visor y={-43} />
    </>
  ),
  bee: () => (
    <>
      <path d="M0-56v-12" />
      <circle cy="-71" r="4.5" fill={GLOW} />
      <path d="M-7 52 0 67 7 52" fill={STEEL} />
      <path d="M-14-10h28L24 4v36L12 55h-24L-24 40V4Z" />
      <path d="M-24 17h48v10h-48ZM-24 37h48l-6 9h-36Z" fill={INK} stroke-width="1" />
      <rect x="-16" y="-28" width="32" height="24" rx="4" fill={STEEL} />
      <Both>
        <path d="M12-20 34-12 42 18 26 10Z" fill={GLOW} fill-opacity=".85" stroke-width="2" />
        <circle cx="13" cy="-18" r="4" fill={STEEL} stroke-width="2" />
      </Both>
      <path d="M-12-57h24l10 15-10 15h-24l-10-15Z" />
      <Visor y={-42} />
    </>
  ),
  ant: () => (
    <>
      <Both>
        <path d="M8-57v-7h8v-8h9" fill="none" />
        <rect x="23" y="-76" width="7" height="7" fill={GLOW} stroke-width="2" />
      </Both>
      <rect x="-6" y="-30" width="12" height="40" fill={STEEL} />
      <rect x="-14" y="-21" width="28" height="18" rx="3" fill={STEEL} />
      <Dots d="M-6-12h.1M6-12h.1" size={4} />
      <path d="M-12 3h24l13 15v20L0 62-25 38V18Z" />
      <path d="M-17 45h34L0 62Z" fill={STEEL} />
      <path d="M-22-58h44v17L10-27h-20L-22-41Z" />
      <Visor y={-46} />
    </>
  ),
};

export function Body({ look: { species, robot } }: { look: Look }) {
  return (
    <g fill={COLOURS[species]} stroke={INK} stroke-width="2.5" stroke-linejoin="round" stroke-linecap="round">
      {(robot ? ROBOTS : INSECTS)[species]()}
    </g>
  );
}
