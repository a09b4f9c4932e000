// The view and effects of boop/1. docs/players/rules.md explains each field.

export type Kind = "kitten" | "cat";

export interface Piece {
  seat: number;
  piece: Kind;
}

export interface View {
  position: string;
  moves: number;
  max_moves: number;
  last: string | null;
  winning: string[];
}

export interface Choice {
  move: string;
  squares: string[];
}

export type Effect =
  | (Piece & { type: "placed"; square: string; move: string; number: number })
  | (Piece & { type: "booped"; from: string; to: string })
  | (Piece & { type: "fell"; from: string; direction: [right: number, up: number] })
  | { type: "graduated"; seat: number; squares: string[] }
  | { type: "won"; seat: number; by: "line" | "eight"; squares: string[] }
  | { type: "drawn"; moves: number }
  | { type: "resigned" | "timed_out"; seat: number }
  | { type: "choose_graduation"; seat: number; choices: Choice[] };

export const ofType = <Type extends Effect["type"]>(effects: Effect[], type: Type) =>
  effects.filter((effect): effect is Extract<Effect, { type: Type }> => effect.type === type);
