import { type BoardProps, useMemo, useRef } from "/kit.js";
import { at, BED_BOX, Bed } from "./art/Bed";
import { BedPieces } from "./art/BedPieces";
import { boopedSquares, Highlights, MovePreview, PreviewHighlights, winningLines } from "./art/MovePreview";
import { Hint } from "./Hint";
import { piecesOf, placement, poolOf } from "./notation";
import { PlayerPool } from "./PlayerPool";
import { Prompt } from "./Prompt";
import { Squares } from "./Squares";
import { useTurn } from "./useTurn";
import { type Effect, type Kind, ofType, type View } from "./view";

const SHORTCUTS: Record<string, Kind> = { KeyK: "kitten", KeyC: "cat" };

export function Board({ frame, history, animate, names, controls, hints }: BoardProps<View, Effect>) {
  const turn = useTurn(frame, controls);
  const tabStop = useRef<HTMLButtonElement>(null);
  // Settled when the move arrives, so that a later render neither starts nor stops its animation.
  const arrival = useMemo(() => ({ animate }), [frame.id, frame.view.moves]);
  // Taking a piece back must not act out the opponent's move again.
  if (turn.put) arrival.animate = false;

  const actual = frame.view;
  // The newest frame need not be a move: the result follows hard on the winning one.
  const moved = history.findLastIndex(({ effects }) => ofType(effects, "placed").length > 0);
  const lastMove = history[moved]?.effects ?? [];
  const seat = frame.you ?? 0;
  const placing = (square: string): Effect[] => [
    { type: "placed", seat, piece: turn.kind, square, move: placement(turn.kind, square), number: actual.moves + 1 },
  ];

  const view = turn.halfway?.view ?? (turn.put ? { ...actual, last: turn.put.square } : actual);
  const pieces = piecesOf(view.position);
  const pools = [poolOf(view.position, 0), poolOf(view.position, 1)] as const;
  const own = pools[seat ? 1 : 0];
  if (turn.put && !turn.halfway) {
    pieces.set(turn.put.square, { seat, piece: turn.kind });
    own[turn.kind] -= 1;
  }
  const acted = turn.put ? (turn.halfway?.effects ?? placing(turn.put.square)) : arrival.animate ? lastMove : [];
  const forecast = turn.aim ? (turn.forecast ?? placing(turn.aim)) : [];

  function cancel() {
    turn.cancel();
    tabStop.current?.focus();
  }

  function shortcut(event: KeyboardEvent) {
    const kind = SHORTCUTS[event.code];
    if (event.key === "Escape") cancel();
    else if (kind && !event.ctrlKey && !event.metaKey && !event.altKey) turn.want(kind);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys bubble up from the buttons inside
    <div
      class={turn.choosing ? "boop-board boop-choosing" : "boop-board"}
      data-position={actual.position}
      onKeyDown={shortcut}
    >
      <div class={hints ? "boop-layout boop-teaching" : "boop-layout"}>
        <div class="boop-bed">
          <svg class="boop-picture" viewBox={BED_BOX} aria-hidden="true">
            <Bed />
            {view.last && !view.winning.length && !turn.halfway && (
              <rect class="boop-last" transform={at(view.last)} x="-46" y="-46" width="92" height="92" rx="11" />
            )}
            <Highlights under={winningLines(view.winning)} />
            <PreviewHighlights effects={turn.halfway?.effects ?? forecast} />
            <Highlights under={turn.favoured.map(({ squares }) => squares)} />
            <BedPieces
              pieces={pieces}
              effects={acted}
              before={piecesOf(history[moved - 1]?.view.position ?? actual.position)}
              crowned={view.winning}
              startled={boopedSquares(forecast)}
            />
            <MovePreview effects={forecast} />
            {turn.picked.map((square) => (
              <g key={square} class="boop-tick" transform={`${at(square)} translate(30 -30)`}>
                <circle r="15" />
                <path d="M-7 0l5 6 9-11" />
              </g>
            ))}
          </svg>
          <Squares pieces={pieces} view={view} turn={turn} tabStop={tabStop} />
        </div>
        <Prompt turn={turn} effects={lastMove} onCancel={cancel} />
        <div class="boop-pools">
          {pools.map((pool, owner) => (
            <PlayerPool
              key={owner}
              seat={owner}
              name={names[owner] ?? ""}
              pool={pool}
              toMove={frame.to_act.includes(owner)}
              turn={owner === frame.you ? turn : null}
            />
          ))}
        </div>
        {hints && <Hint moves={view.moves} pool={own} effects={lastMove} choosing={turn.choosing} />}
      </div>
    </div>
  );
}
