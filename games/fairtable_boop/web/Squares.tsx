// The bed as buttons, laid over its picture.

import { type Ref, t, useRef, useState } from "/kit.js";
import { pieceName } from "./format";
import { FILES, type Pieces, placeOf, RANKS, squareAt } from "./notation";
import type { Turn } from "./useTurn";
import type { View } from "./view";

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  pieces: Pieces;
  view: View;
  turn: Turn;
  /** Is given the one square that Tab stops at. */
  tabStop: Ref<HTMLButtonElement>;
}

export function Squares({ pieces, view, turn, tabStop }: Props) {
  const [cursor, setCursor] = useState("c3");
  const pointer = useRef("mouse");
  const grid = useRef<HTMLTableElement>(null);

  function walk(event: KeyboardEvent, square: string) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [column, row] = placeOf(square);
    const next = squareAt(column + step[0], row + step[1]) ?? square;
    grid.current?.querySelector<HTMLElement>(`[data-square="${next}"]`)?.focus();
    turn.point(next);
  }

  function describe(square: string) {
    const piece = pieces.get(square);
    const notes = [
      square === view.last && t("boop.lastMove"),
      view.winning.includes(square) && t("boop.winningCat"),
      turn.choosing && turn.isOpen(square) && (turn.picked.includes(square) ? t("boop.picked") : t("boop.canGraduate")),
    ];
    return [square, piece ? pieceName(piece) : t("boop.empty"), ...notes.filter(Boolean)].join(", ");
  }

  const button = (square: string) => (
    <button
      type="button"
      ref={square === cursor ? tabStop : null}
      data-square={square}
      tabIndex={square === cursor ? 0 : -1}
      aria-label={describe(square)}
      aria-disabled={!turn.isOpen(square)}
      onPointerDown={(event) => {
        pointer.current = event.pointerType;
      }}
      onPointerEnter={(event) => turn.point(event.pointerType === "mouse" ? square : null)}
      onPointerLeave={() => turn.point(null)}
      onFocus={(event) => {
        setCursor(square);
        if (event.currentTarget.matches(":focus-visible")) turn.point(square);
      }}
      onBlur={() => turn.point((pointed) => (pointed === square ? null : pointed))}
      onKeyDown={(event) => walk(event, square)}
      // A click made with a key has no count.
      onClick={(event) => turn.press(square, event.detail > 0 && pointer.current !== "mouse")}
    />
  );

  return (
    // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is how ARIA builds a grid
    <table ref={grid} class="boop-squares" role="grid" aria-label={t("boop.bed")}>
      <tbody>
        {RANKS.map((rank) => (
          <tr key={rank}>
            {FILES.map((file) => (
              <td key={file}>{button(file + rank)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
