// What a stream shows of a bracket. It cannot scroll, and a large bracket cannot be read whole.

import type { Tie } from "../../api";

/** Columns of ties, from left to right. */
export type Diagram = Tie[][];

/** As many names as can be read one above the other at 1080 lines. */
const MOST_NAMES = 32;
const MOST_COLUMNS = 6;

const namesIn = (ties: Tie[]): number => ties.length * Math.max(...ties.map((tie) => tie.contenders.length));
const heightOf = (diagram: Diagram): number => Math.max(...diagram.map(namesIn));
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The sides of a bracket on one page if they fit, and else on as many as they need. */
export function pagesOf(sides: Diagram[]): Diagram[][] {
  const parts = sides.flatMap((side) => split(presentColumns(side, MOST_NAMES / sides.length)));
  return sum(parts.map(heightOf)) <= MOST_NAMES ? [parts] : parts.map((part) => [part]);
}

/** Finished columns make way, the earliest first, until the rest fit. */
function presentColumns(side: Diagram, room: number): Diagram {
  const stays = (ties: Tie[], at: number) =>
    !ties.every((tie) => tie.decided) || (namesIn(ties) <= room && side.length - at <= MOST_COLUMNS);
  return side.slice(side.findIndex(stays)).slice(0, MOST_COLUMNS);
}

/** Into halves, quarters and so on, so that each tie stays with those that lead to it. */
function split(diagram: Diagram): Diagram[] {
  if (heightOf(diagram) <= MOST_NAMES) return [diagram];
  const divisible = diagram.filter((ties) => ties.length > 1);
  const half = (ties: Tie[]) => Math.ceil(ties.length / 2);
  return [
    ...split(divisible.map((ties) => ties.slice(0, half(ties)))),
    ...split(divisible.map((ties) => ties.slice(half(ties)))),
  ];
}

/** What the styles need to choose a size of type at which the page fills the source. */
export const measure = (page: Diagram[]) => ({
  "--sides": page.length,
  "--columns": Math.max(...page.map((diagram) => diagram.length)),
  "--ties": sum(page.map((diagram) => Math.max(...diagram.map((ties) => ties.length)))),
  "--names": sum(page.map(heightOf)),
});
