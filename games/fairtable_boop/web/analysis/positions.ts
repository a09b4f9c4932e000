// The empty bed, and the bed halfway through a move.

import { FILES, piecesOf, poolOf, RANKS } from "../notation";
import { type Effect, ofType, type Piece } from "../view";

export const EMPTY_BED = "....../....../....../....../....../...... o 8,0 8,0";

/** Where the piece goes, then those that graduate. */
export const squaresIn = (move: string): string[] => move.match(/[a-f][1-6]/g) ?? [];

const letterOf = (found?: Piece) => (found ? (found.piece === "cat" ? "OG" : "og").charAt(found.seat) : ".");

/** The position once these effects have placed and booped, with nobody graduated yet. */
export function halfway(position: string, effects: Effect[]): string {
  const pieces = piecesOf(position);
  const pools = [poolOf(position, 0), poolOf(position, 1)] as const;
  for (const { seat, piece, square } of ofType(effects, "placed")) {
    pieces.set(square, { seat, piece });
    pools[seat ? 1 : 0][piece] -= 1;
  }
  for (const { seat, piece, from, to } of ofType(effects, "booped")) {
    pieces.delete(from);
    pieces.set(to, { seat, piece });
  }
  for (const { seat, piece, from } of ofType(effects, "fell")) {
    pieces.delete(from);
    pools[seat ? 1 : 0][piece] += 1;
  }
  const ranks = RANKS.map((rank) => FILES.map((file) => letterOf(pieces.get(file + rank))).join(""));
  return [ranks.join("/"), position.split(" ")[1], ...pools.map(({ kitten, cat }) => `${kitten},${cat}`)].join(" ");
}
