// The bed. A square is 100 wide, and a6 has its corner at the origin.

import { FILES, placeOf, RANKS } from "../notation";

export const BED_BOX = "-34 -78 668 714";

export function centreOf(square: string): [x: number, y: number] {
  const [column, row] = placeOf(square);
  return [column * 100 + 50, row * 100 + 50];
}

export const at = (square: string): string => `translate(${centreOf(square).join(" ")})`;

const HEART = "M0 11C-19-2-9-16 0-6 9-16 19-2 0 11Z";
const FISH = "M-15 0Q-3-14 8-2l7-6V8L8 2Q-3 14-15 0Z";

export function Quilt({ columns, rows, hem = 12 }: { columns: number; rows: number; hem?: number }) {
  const patches = RANKS.slice(0, rows).flatMap((rank) => FILES.slice(0, columns).map((file) => file + rank));
  return (
    <>
      <rect class="boop-hem" x={-hem} y="-12" width={columns * 100 + 2 * hem} height={rows * 100 + 12 + hem} rx="20" />
      <rect class="boop-seams" x="-2" y="-2" width={columns * 100 + 4} height={rows * 100 + 4} rx="13" />
      {patches.map((square) => {
        const [column, row] = placeOf(square);
        const plain = (column + row) % 2 === 0;
        return (
          <g key={square} transform={at(square)} class={plain ? "boop-plain" : `boop-print-${row % 2}`}>
            <rect class="boop-patch" x="-48.5" y="-48.5" width="97" height="97" rx="12" />
            <path class="boop-puff" d="M-48 34q48 16 96 0v2q0 12-12 12h-72q-12 0-12-12Z" />
            <rect class="boop-stitches" x="-41" y="-41" width="82" height="82" rx="8" />
            {!plain && <path class="boop-motif" d={row % 2 ? HEART : FISH} />}
          </g>
        );
      })}
    </>
  );
}

export function Bed() {
  return (
    <>
      <path class="boop-wood" d="M-16 20v-66Q300-106 616-46v66Z" />
      {[-19, 619].map((x) => (
        <g key={x} class="boop-wood">
          <rect x={x - 10} y="-50" width="20" height="70" />
          <circle cx={x} cy="-56" r="13" />
        </g>
      ))}
      <rect class="boop-linen" x="-22" y="-28" width="644" height="60" rx="16" />
      {[50, 320].map((x) => (
        <path key={x} class="boop-linen" d={`M${x} 0c-14-30-6-52 26-55q89-9 178 0c32 3 40 25 26 55Z`} />
      ))}
      <Quilt columns={6} rows={6} hem={32} />
      <g class="boop-coordinates">
        {FILES.map((file, column) => (
          <text key={file} x={column * 100 + 50} y="623">
            {file}
          </text>
        ))}
        {RANKS.map((rank, row) => (
          <text key={rank} x="-17" y={row * 100 + 58}>
            {rank}
          </text>
        ))}
      </g>
      <path class="boop-hem-stitches" d="M617 8V596" />
    </>
  );
}
