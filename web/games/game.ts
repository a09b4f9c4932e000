// What the page needs from a game. A game's folder holds its drawing and its words, and none of its rules.

import type { ComponentType } from "preact";
import type { Clock, Frame, Preview, Problem } from "../api";

export interface Controls<View, Effect> {
  /** Resolves once the action is on the server's disk. Rejects with a `Problem`, which the page has already shown. */
  act(action: string): Promise<void>;
  /** Rejects with a `Problem`, for the board to explain in place. */
  preview(action: string): Promise<Preview<View, Effect>>;
}

export interface BoardProps<View, Effect> {
  /** The frame to draw. In a replay its view shows every hand, and `you` is null. */
  frame: Frame<View, Effect>;
  /** Every frame up to and including that one. Several may arrive between two renders. */
  history: Frame<View, Effect>[];
  /** Whether the frames added since the last render should be animated. False on a jump, or with reduced motion. */
  animate: boolean;
  /** By seat; an empty seat has a placeholder. */
  names: string[];
  /** Null unless the viewer is to act now and has not yet done so. */
  controls: Controls<View, Effect> | null;
  /** The viewer is playing their first game of this kind, and wants to be taught. */
  hints: boolean;
}

export interface Move {
  /** Whose it is; null for a heading such as "Round 2". */
  seat: number | null;
  text: string;
  /** Counted from 1 through all seats' moves. Absent where the headings count the rounds. */
  number?: number;
}

export type Sound = "move" | "bump" | "fanfare";

export interface Game<View = unknown, Effect = unknown> {
  id: string;
  title(): string;
  /** One line for the lobby. */
  tagline(): string;
  seats: number[];
  /** The values of the `mode` option, each with its name. Empty if there is none. */
  modes(): { id: string; name: string }[];
  /** The clocks on offer; the first is quick pairing's default. */
  clocks: Clock[];
  /** Players hold something that spectators do not see. */
  hasHands?: boolean;
  /** At a friendly table: the question that settles who takes seat 0. */
  firstSeatQuestion?(): string;

  /** Fills the width that it is given, and is no taller than about `var(--board-height)` on a wide screen. */
  Board: ComponentType<BoardProps<View, Effect>>;
  /** The body of the illustrated rules page, below its h1. */
  Rules: ComponentType;
  /** A decorative picture for the lobby, 3 wide by 2 high. */
  Cover: ComponentType;
  /** A seat's decorative mark, 1em square, told apart by shape as well as colour. */
  Mark: ComponentType<{ seat: number; look?: string | null | undefined }>;
  /** The colour of a seat's pieces, for charts. */
  seatColour(seat: number, look?: string | null): string;
  /** Lets a player choose their piece's look before sitting, or a table's creator its scenery. */
  LookPicker?: ComponentType<{ of: "seat" | "table"; look: string | null; onChange(look: string): void }>;

  /** This frame's lines in the move list; most frames have none or one. */
  moves(frame: Frame<View, Effect>): Move[];
  /** What happened, in whole sentences for a screen reader, or "". Resignations and results are the page's. */
  announce(frame: Frame<View, Effect>, names: string[]): string;
  sound(frame: Frame<View, Effect>): Sound | null;
  /** How many milliseconds this frame's animation takes; autoplay waits for it. */
  duration(frame: Frame<View, Effect>): number;
  /** A refusal by the rules, in the reader's language, from its `reason` and `params`; null if it is not known. */
  explain(problem: Problem): string | null;
}
