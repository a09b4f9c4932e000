// Seats differ by shape as well as by colour. Pictures draw the same ones, from `SEAT_MARKS` in layout.py.

/** Each outline fits a box from -50 to 50. */
const MARKS = [
  ["circle", "#c93a2e", "M-41 0a41 41 0 1 0 82 0a41 41 0 1 0-82 0z"],
  ["diamond", "#2463c4", "M0-45L45 0L0 45L-45 0z"],
  ["triangle", "#9a6a00", "M0-44L44 34H-44z"],
  ["square", "#23794b", "M-35-35h70v70h-70z"],
  ["pentagon", "#8148c0", "M0-42L42-11L26 39H-26L-42-11z"],
  ["hexagon", "#0c7785", "M-22-38h44L44 0L22 38h-44L-44 0z"],
  ["star", "#c02f7d", "M0-44L15-18L44-11L25 11L27 41L0 29L-27 41L-25 11L-44-11L-15-18z"],
  ["wedge", "#555c69", "M0 44L-44-34H44z"],
] as const;

const markOf = (seat: number) => MARKS[seat % MARKS.length] ?? MARKS[0];

export const seatColour = (seat: number): string => markOf(seat)[1];

/** A ninth seat has the first one's shape again, and wears its number unless it has something else to wear. */
export function Piece({ seat, label = "" }: { seat: number; label?: string }) {
  const [shape, colour, outline] = markOf(seat);
  const text = label || (seat < MARKS.length ? "" : String(seat + 1));
  return (
    <g class="plain-piece" data-shape={shape}>
      <path d={outline} fill={colour} />
      {text ? <Lettering text={text} width={54} /> : <path class="plain-inlay" d={outline} transform="scale(.6)" />}
    </g>
  );
}

/** As large as fits that width, in the middle of the box. */
export function Lettering({ text, width }: { text: string; width: number }) {
  const letters = [...text];
  const shown = letters.length > 10 ? [...letters.slice(0, 9), "…"] : letters;
  return (
    <text font-size={width * Math.min(0.75, 1.6 / shown.length)} dy="0.35em">
      {shown.join("")}
    </text>
  );
}

export const BOX = "-50 -50 100 100";

export const Mark = ({ seat }: { seat: number }) => (
  <svg class="plain-mark" viewBox={BOX} aria-hidden="true">
    <Piece seat={seat} />
  </svg>
);

export const Owner = ({ seat, names }: { seat: number; names: string[] }) => (
  <span class="plain-owner">
    <Mark seat={seat} />
    <bdi class="one-line">{names[seat]}</bdi>
  </span>
);
