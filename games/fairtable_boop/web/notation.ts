// Reads and writes squares, positions and moves.

import type { Kind, Piece } from "./view";

export const FILES = [..."abcdef"];
export const RANKS = [..."654321"];
export const KINDS: Kind[] = ["kitten", "cat"];
const CATS_IN_THE_BOX = 8;

export type Pieces = Map<string, Piece>;
export type Pool = Record<Kind | "reserve", number>;

/** Both count from the top left corner. */
export const squareAt = (column: number, row: number): string | null =>
  FILES[column] && RANKS[row] ? FILES[column] + RANKS[row] : null;

export const placeOf = (square: string): [column: number, row: number] => [
  FILES.indexOf(square.charAt(0)),
  RANKS.indexOf(square.charAt(1)),
];

export function piecesOf(position: string): Pieces {
  const pieces: Pieces = new Map();
  const [bed = ""] = position.split(" ");
  for (const [row, rank] of bed.split("/").entries()) {
    for (const [column, letter] of [...rank].entries()) {
      const square = squareAt(column, row);
      if (!square || letter === ".") continue;
      pieces.set(square, { seat: "oO".includes(letter) ? 0 : 1, piece: "OG".includes(letter) ? "cat" : "kitten" });
    }
  }
  return pieces;
}

export function poolOf(position: string, seat: number): Pool {
  const [kitten = 0, cat = 0] = (position.split(" ")[2 + seat] ?? "").split(",").map(Number);
  const onBed = [...piecesOf(position).values()].filter((piece) => piece.seat === seat && piece.piece === "cat");
  return { kitten, cat, reserve: CATS_IN_THE_BOX - cat - onBed.length };
}

export const placement = (kind: Kind, square: string): string => kind.charAt(0) + square;
