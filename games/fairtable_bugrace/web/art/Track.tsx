// A track runs up the page from y = 0, and the scenery around it gives it its colours.

export const SECTION = 40;
export const HALF_WIDTH = 72;
/** How far from the middle of the track the feet fall. */
export const FOOTING = 55;

/** The middle of a section. */
export const yOf = (section: number): number => (0.5 - section) * SECTION;

interface Props {
  /** The finish line comes after this section. */
  finish: number;
  first?: number;
  last: number;
}

export function Track({ finish, first = 1, last }: Props) {
  const sections = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const [top, bottom] = [yOf(last + 0.5), yOf(first - 0.75)];
  const stripes = sections
    .filter((section) => section % 2 === 0)
    .map((section) => `M${-HALF_WIDTH} ${yOf(section)}H${HALF_WIDTH}`);
  const notches = sections.map((section) => `M${-FOOTING} ${yOf(section)}h.1M${FOOTING} ${yOf(section)}h.1`);
  const line = yOf(finish + 0.5);
  return (
    <g>
      <rect x={-HALF_WIDTH} y={top} width={HALF_WIDTH * 2} height={bottom - top} rx="14" class="race-lane" />
      <path d={stripes.join("")} stroke-width={SECTION} class="race-stripes" />
      <path d={notches.join("")} class="race-notches" />
      {finish >= first - 1 && finish <= last && (
        <g stroke="#2d2431" stroke-width="8">
          <rect x={-HALF_WIDTH} y={line - 8} width={HALF_WIDTH * 2} height="16" fill="#fff" stroke-width="1.5" />
          <path d={`M${-HALF_WIDTH} ${line - 4}H${HALF_WIDTH}m0 8H${-HALF_WIDTH}`} stroke-dasharray="8" />
        </g>
      )}
    </g>
  );
}
