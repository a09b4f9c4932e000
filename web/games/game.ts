// What the page needs from a game. A game's board module holds its drawing, and none of its rules.

import type { ComponentType } from "preact";
import type { Frame, Preview, Problem } from "../api";
import type { GameDescription } from "./descriptions";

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
  /** Given in a replay and on the analysis board, for a board that can draw it. Null while there is none. */
  advice?: Advice | null | undefined;
}

/** The computer's choice of action for a seat, and the worse one that was played. */
export interface Advice {
  seat: number;
  better: string;
  played?: string;
}

type Outcome<View, Effect> = Pick<Preview<View, Effect>, "view" | "effects">;

/** What /analysis needs, for a game whose `ai` appraises positions that are written as text. */
export interface AnalysisBoard<View = unknown, Effect = unknown> {
  /** The position before the first move. */
  start: string;
  /** The label of the button that goes back to it. */
  startLabel(): string;
  /** A name for each seat. */
  sides(): string[];
  /** Null if play cannot go on from this view. */
  positionOf(view: View): string | null;
  /** Puts the number of moves tried into a view, which a position alone does not tell. */
  viewAfter?(view: View, moves: number): View;
  /** Answers the board's previews. Without it, each one is a `tryAction`, which costs the server a search. */
  preview?(
    frame: Frame<View, Effect>,
    action: string,
    tryAction: (action: string) => Promise<Outcome<View, Effect>>,
  ): Promise<Outcome<View, Effect>>;
}

export interface Move {
  /** Whose it is; null for a heading such as "Round 2". */
  seat: number | null;
  text: string;
  /** Counted from 1 through all seats' moves. Absent where the headings count the rounds. */
  number?: number;
}

export type Sound = "move" | "bump" | "fanfare";

export interface Game<View = unknown, Effect = unknown> extends GameDescription {
  /** At a friendly table: the question that settles who takes seat 0. */
  firstSeatQuestion?(): string;

  /** Fills the width that it is given, and is no taller than about `var(--board-height)` on a wide screen. */
  Board: ComponentType<BoardProps<View, Effect>>;
  /** The body of the illustrated rules page, below its h1. */
  Rules: ComponentType;
  /** A seat's decorative mark, 1em square, told apart by shape as well as colour. */
  Mark: ComponentType<{ seat: number; look?: string | null | undefined }>;
  /** The colour of a seat's pieces, for charts. */
  seatColour(seat: number, look?: string | null): string;
  /** Lets a player choose their piece's look before sitting, or a table's creator its scenery. */
  LookPicker?: ComponentType<{ of: "seat" | "table"; look: string | null; onChange(look: string): void }>;

  /** This frame's lines in the move list; most frames have none or one. `before` is the frame before it. */
  moves(frame: Frame<View, Effect>, before?: Frame<View, Effect>): Move[];
  /** What happened, in whole sentences for a screen reader, or "". Resignations and results are the page's. */
  announce(frame: Frame<View, Effect>, names: string[], before?: Frame<View, Effect>): string;
  sound(frame: Frame<View, Effect>): Sound | null;
  /** How many milliseconds this frame's animation takes; autoplay waits for it. */
  duration(frame: Frame<View, Effect>): number;
  /** A refusal by the rules, in the reader's language, from its `reason` and `params`; null if it is not known. */
  explain(problem: Problem): string | null;

  analysisBoard?: AnalysisBoard<View, Effect> | undefined;
  /** Its analysis looks for missed wins and blunders, so a replay says when it found none. */
  hasRemarks?: boolean | undefined;
}

/** The default export of a game's `page/board.js`. Whatever it leaves out comes from the plain table. */
export type BoardModule<View = unknown, Effect = unknown> = Partial<Omit<Game<View, Effect>, keyof GameDescription>>;
