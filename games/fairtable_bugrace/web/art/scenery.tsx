// The ground is 1000 units square, around the origin. Props keep to the four wedges between the tracks.

import type { Scenery } from "../looks";
import { INK } from "./Body";

const at = (x: number, y: number, scale = 1, turn = 0) => `translate(${x} ${y}) scale(${scale}) rotate(${turn})`;

/** Evenly strewn points, the same every time. */
const strewn = (count: number, draw: (x: number, y: number) => string, from = 1) =>
  Array.from({ length: count }, (_, index) => {
    const n = index + from;
    return draw(Math.round(((n * 0.7549) % 1) * 980 - 490), Math.round(((n * n * 0.5698) % 1) * 980 - 490));
  }).join("");

const Flower = ({ place, petals = "#fffaf0" }: { place: string; petals?: string }) => (
  <g transform={place}>
    {[0, 45, 90, 135].map((turn) => (
      <ellipse key={turn} rx="30" ry="8.5" transform={`rotate(${turn})`} fill={petals} />
    ))}
    <circle r="10" fill="#f7b527" />
  </g>
);

const Leaf = ({ place }: { place: string }) => (
  <g transform={place} stroke="#2f6b35" stroke-width="4" stroke-linecap="round">
    <path d="M0 60C-52 30-40-36 0-72 40-36 52 30 0 60Z" fill="#5fae4e" />
    <path d="M0 80V-44M0 34l-20-20M0 34l20-20M0 0l-17-20M0 0l17-20" />
  </g>
);

const Toadstool = ({ place }: { place: string }) => (
  <g transform={place} stroke={INK} stroke-width="3" stroke-linejoin="round" stroke-linecap="round">
    <ellipse cy="44" rx="34" ry="9" stroke="none" opacity=".15" />
    <path d="M-11 0l-5 38q16 10 32 0L11 0Z" fill="#fff3da" />
    <path d="M-44 2C-42-50 42-50 44 2Q0 16-44 2Z" fill="#e9803a" />
    <path d="M-22-10h.1M0-23h.1M21-8h.1" stroke="#fff3da" stroke-width="12" />
  </g>
);

const Glade = () => (
  <>
    <circle r="410" fill="var(--race-clearing)" />
    <path
      d={strewn(90, (x, y) => `M${x} ${y}l-8-13m13 13v-19m5 19l8-13`)}
      stroke="var(--race-speck)"
      stroke-width="3.5"
      stroke-linecap="round"
    />
    <g transform={at(432, 20)}>
      <path d="M-48-60C-20-130 80-130 90-60V90C40 140-40 110-42 60-44 20-70-10-48-60Z" fill="#6ec3dd" />
      <path d="M-8-66q14 8 28 0M8 76q14 8 28 0" fill="none" stroke="#d9f4fb" stroke-width="4" stroke-linecap="round" />
      <path d="M14 4l32-14a35 35 0 1 0 2 22Z" fill="#4c9f4c" />
      <Flower place={at(0, 0, 0.6)} petals="#ffc2d8" />
    </g>
    <Leaf place={at(-452, -120, 0.9, 35)} />
    <Toadstool place={at(-420, 30, 1.15)} />
    <Toadstool place={at(-455, 118, 0.7, -8)} />
    <Flower place={at(-380, 150, 0.7)} />
    <Flower place={at(-40, -400)} />
    <Flower place={at(35, -440, 0.75, 20)} petals="#ffc2d8" />
    <Leaf place={at(125, -378, 0.5, 70)} />
    <Flower place={at(20, 420, 0.95)} />
    <Flower place={at(-50, 385, 0.65, 15)} petals="#cdd5ff" />
    <Flower place={at(420, -200, 0.75)} />
    <Flower place={at(440, 220, 0.6)} petals="#cdd5ff" />
  </>
);

const Station = () => (
  <>
    <g stroke="#fff" stroke-linecap="round">
      <path d={strewn(130, (x, y) => `M${x} ${y}h.1`)} stroke-width="4" opacity=".55" />
      <path d={strewn(22, (x, y) => `M${x - 8} ${y}h16m-8-8v16`, 200)} stroke-width="3" stroke="#ffe9a8" />
    </g>
    <g fill="none">
      <circle r="150" stroke="#55629b" stroke-width="30" />
      <circle r="150" stroke="#ffe9a8" stroke-width="8" stroke-dasharray="12 17.45" />
    </g>
    <g transform={at(-410, 20, 1, -22)} fill="none" stroke-linecap="round">
      <ellipse rx="80" ry="19" stroke="#ffe0ad" stroke-width="8" />
      <circle r="48" fill="#f0935a" />
      <path d="M-36-20q36 12 72 0" stroke="#d46f45" stroke-width="8" />
      <path d="M-80 0a80 19 0 0 0 160 0" stroke="#ffe0ad" stroke-width="8" />
    </g>
    <g transform={at(420, -10, 1, 25)} stroke={INK} stroke-width="3" stroke-linejoin="round">
      <path d="M-13 36Q0 96 13 36Z" fill="#ffc531" stroke="none" />
      <path d="M-18 6-38 46-14 36H14L38 46 18 6Z" fill="#ee4b3c" />
      <path d="M0-66C28-40 26 6 16 38H-16C-26 6-28-40 0-66Z" fill="#f1f4fa" />
      <circle cy="-16" r="11" fill="#8ff6ff" />
    </g>
    <g transform={at(0, -405)}>
      <circle r="36" fill="#c5cbe0" />
      <path d="M-12-12h.1M15 4h.1M-8 18h.1" stroke="#9aa2c2" stroke-width="13" stroke-linecap="round" />
    </g>
    <g transform={at(0, 400, 1, -14)} stroke="#cdd6e2" stroke-width="3">
      <path d="M-70-15h48v30h-48ZM22-15h48v30H22Z" fill="#3f6fd0" />
      <path d="M-70 0H70M-54-15v30m16-30v30M38-15v30m16-30v30" />
      <rect x="-13" y="-19" width="26" height="38" rx="6" fill="#ffc531" />
    </g>
  </>
);

export const Ground = ({ scenery }: { scenery: Scenery }) => (
  <>
    <rect x="-500" y="-500" width="1000" height="1000" fill="var(--race-ground)" />
    {scenery === "glade" ? <Glade /> : <Station />}
  </>
);

/** What the bugs are racing for, on a round platform of radius 100. */
export const Prize = ({ scenery }: { scenery: Scenery }) => (
  <g stroke-linejoin="round" stroke-linecap="round">
    <circle r="100" class="race-lane" />
    {scenery === "glade" ? (
      <g stroke={INK} stroke-width="4">
        <circle r="86" fill="none" stroke="var(--race-notch)" stroke-width="3" />
        <ellipse cx="6" cy="56" rx="50" ry="14" stroke="none" opacity=".18" />
        <path d="M0-36C30-58 66-36 62 6 58 46 30 72 0 60-30 72-58 46-62 6-66-36-30-58 0-36Z" fill="#e23d36" />
        <path d="M0-32q-2-20-12-32" fill="none" stroke="#5d3a1e" stroke-width="7" />
        <path d="M0-48C6-74 30-78 46-72 40-52 20-42 0-48Z" fill="#6fc055" />
        <path d="M-46 0q0-22 18-28" fill="none" stroke="#fff" stroke-width="8" opacity=".6" />
      </g>
    ) : (
      <g stroke={INK} stroke-width="4">
        <circle r="82" fill="#1b2148" stroke="#ffc531" stroke-width="10" stroke-dasharray="12 20.2" />
        <circle r="62" fill="#8ff6ff" stroke="none" opacity=".25" />
        <rect x="-13" y="-54" width="26" height="14" rx="4" fill="#cdd6e2" />
        <rect x="-30" y="-43" width="60" height="94" rx="12" fill="#5fe3a1" />
        <path d="M7-28-16 9H-1L-7 36 16-3H1Z" fill="#fff8c9" />
      </g>
    )}
  </g>
);
