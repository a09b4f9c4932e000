import { Piece } from "./Mark";

const SQUARES = [0, 1, 2].flatMap((row) =>
  [0, 1, 2, 3, 4].map((column) => ({ x: column * 110 + 110, y: row * 110 + 110 })),
);

/** Pieces on a small board. Where they stand follows from the game's name, so that two games look different. */
export function Cover({ name }: { name: string }) {
  const seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65_521, 7);
  return (
    <svg class="plain-cover" viewBox="0 0 660 440" aria-hidden="true">
      <rect width="660" height="440" fill={`hsl(${seed % 360} 30% 42%)`} />
      {SQUARES.map(({ x, y }, index) => {
        const drawn = (((seed + index) * (index + 3) ** 2) % 101) % 5;
        return (
          <g key={index} transform={`translate(${x} ${y})`}>
            <rect x="-50" y="-50" width="100" height="100" rx="16" fill="#fff" opacity="0.82" />
            <g transform="scale(0.8)">{drawn < 3 && <Piece seat={drawn} />}</g>
          </g>
        );
      })}
    </svg>
  );
}
