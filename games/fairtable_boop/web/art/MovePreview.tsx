// What a move would do, drawn over the bed.

import { type Effect, ofType } from "../view";
import { at, centreOf } from "./Bed";
import { Cat } from "./Cat";

export const boopedSquares = (effects: Effect[]): string[] =>
  effects.flatMap((effect) => ("from" in effect ? [effect.from] : []));

/** Gold under single pieces, and under lines given from end to end. Those that overlap share one outline. */
export function Highlights({ under, faint = false }: { under: string[][]; faint?: boolean }) {
  const shapes = under.map((squares) => (
    <path
      key={squares.join()}
      class={squares.length === 1 ? "boop-single" : undefined}
      d={`M${squares.map((square) => centreOf(square).join(" ")).join("L")}h0`}
    />
  ));
  return (
    <g class={faint ? "boop-ribbons boop-offered" : "boop-ribbons"}>
      <g class="boop-piping">{shapes}</g>
      <g>{shapes}</g>
    </g>
  );
}

/** Three winners are one line; more may be several lines, or none. */
export const winningLines = (squares: string[]): string[][] =>
  squares.length === 3 ? [squares] : squares.map((square) => [square]);

/** Goes under the pieces. */
export function PreviewHighlights({ effects }: { effects: Effect[] }) {
  const offered = ofType(effects, "choose_graduation").flatMap(({ choices }) => choices);
  return (
    <>
      <Highlights under={offered.map(({ squares }) => squares)} faint />
      <Highlights under={ofType(effects, "graduated").map(({ squares }) => squares)} />
      <Highlights under={ofType(effects, "won").flatMap(({ squares }) => winningLines(squares))} />
    </>
  );
}

/** Goes over the pieces. */
export function MovePreview({ effects }: { effects: Effect[] }) {
  return (
    <g class="boop-forecast">
      {ofType(effects, "placed").map(({ square, seat, piece }) => (
        <g key={square} transform={at(square)}>
          <rect class="boop-aim" x="-46" y="-46" width="92" height="92" rx="12" />
          <g class="boop-hovering">
            <Cat seat={seat} piece={piece} mood="happy" />
          </g>
        </g>
      ))}
      {ofType(effects, "booped").map(({ from, to, seat, piece }) => {
        const [[x, y], [toX, toY]] = [centreOf(from), centreOf(to)];
        return (
          <g key={from} data-booped={`${from} ${to}`}>
            <g class="boop-ghost" transform={at(to)}>
              <Cat seat={seat} piece={piece} />
            </g>
            <Arrow from={from} right={toX - x} down={toY - y} />
          </g>
        );
      })}
      {ofType(effects, "fell").map(({ from, direction: [right, up] }) => (
        <g key={from} class="boop-overboard" data-fell={from}>
          <Arrow from={from} right={right} down={-up} overboard />
        </g>
      ))}
    </g>
  );
}

function Arrow({ from, right, down, overboard }: { from: string; right: number; down: number; overboard?: boolean }) {
  const angle = (Math.atan2(down, right) * 180) / Math.PI;
  const reach = right && down ? 66 : 50;
  return (
    <g transform={`${at(from)} rotate(${angle}) translate(${reach} 0)`}>
      <path
        class="boop-arrow"
        d={overboard ? "M-20-13-4 0-20 13ZM-2-17 22 0-2 17Z" : "M-18-6H0v-10L21 0 0 16V6h-18Z"}
      />
    </g>
  );
}
