// The real board, with a move to play and one to avoid drawn over it.

import type { BoardProps } from "/kit.js";
import { at, BED_BOX } from "../art/Bed";
import { Cat } from "../art/Cat";
import { Board } from "../Board";
import type { Effect, View } from "../view";
import { squaresIn } from "./positions";

export function AdviceBoard(props: BoardProps<View, Effect>) {
  const { advice } = props;
  if (advice === undefined) return <Board {...props} />;
  const [square, ...graduates] = squaresIn(advice?.better ?? "");
  const [avoided] = squaresIn(advice?.played ?? "");
  return (
    <div class="boop-advised">
      <Board {...props} />
      {advice && square && (
        // The board's own classes put this bed exactly over that one.
        <div class="boop-board boop-advice" data-advice={advice.better}>
          <div class="boop-layout">
            <svg class="boop-bed boop-picture" viewBox={BED_BOX} aria-hidden="true">
              {avoided && avoided !== square && (
                <path class="boop-advice-avoid" transform={at(avoided)} d="M-20-20 20 20M20-20-20 20" />
              )}
              {graduates.map((graduate) => (
                <circle key={graduate} class="boop-advice-graduate" transform={at(graduate)} r="44" />
              ))}
              <g transform={at(square)}>
                <rect class="boop-advice-square" x="-45" y="-45" width="90" height="90" rx="12" />
                <g opacity="0.6" transform="scale(0.8)">
                  <Cat seat={advice.seat} piece={advice.better.startsWith("c") ? "cat" : "kitten"} />
                </g>
                <path
                  class="boop-advice-star"
                  transform="translate(33 -33)"
                  d="M0-19 6-7l13 2-10 9 3 13L0 11l-12 6 3-13-10-9 13-2Z"
                />
              </g>
            </svg>
          </div>
        </div>
      )}
    </div>
  );
}
