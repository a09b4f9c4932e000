// The pieces on the bed. Each rests where the view has it, and an animation only shows how it got there;
// those that left are invisible at rest. So an animation cut short cannot leave the bed wrong.

import type { Pieces } from "../notation";
import { type Effect, ofType, type Piece } from "../view";
import { at, centreOf } from "./Bed";
import { Cat } from "./Cat";

interface Props {
  pieces: Pieces;
  /** The move to act out, and the bed before it. */
  effects?: Effect[];
  before?: Pieces;
  crowned?: string[];
  startled?: string[];
}

/** In milliseconds; motion.css has the parts. */
export function animationLength(effects: Effect[]): number {
  const has = (type: Effect["type"]) => effects.some((effect) => effect.type === type);
  if (has("graduated") || has("won")) return 1400;
  if (has("fell")) return 800;
  return has("booped") ? 500 : has("placed") ? 200 : 0;
}

export function BedPieces({ pieces, effects = [], before, crowned = [], startled = [] }: Props) {
  const [placed] = ofType(effects, "placed");
  const boops = ofType(effects, "booped");
  const graduates = ofType(effects, "graduated").flatMap(({ squares }) => squares);
  const arrival = (square: string) => (placed?.square === square ? placed : boops.find(({ to }) => to === square));

  // Keyed by move, so that what was acted out before the server answered is not acted out again.
  const resting = (square: string, piece: Piece) => {
    const came = arrival(square);
    const mood = crowned.includes(square) ? "happy" : startled.includes(square) ? "startled" : "calm";
    return (
      <g key={came ? `${placed?.number} ${square}` : square} transform={at(square)}>
        <g
          class={came && `boop-${came.type}`}
          style={came?.type === "booped" ? offset(centreOf(square), centreOf(came.from)) : {}}
        >
          {graduates.includes(square) ? (
            <Graduate {...piece} />
          ) : (
            <g class={placed && crowned.includes(square) ? "boop-cheering" : undefined}>
              <Cat {...piece} mood={mood} />
              {crowned.includes(square) && <Crown />}
            </g>
          )}
        </g>
      </g>
    );
  };

  return (
    <g>
      {[
        ...[...pieces].map(([square, piece]) => resting(square, piece)),
        ...graduates.map((square) => {
          const piece = arrival(square) ?? before?.get(square);
          return piece && resting(square, piece);
        }),
        ...ofType(effects, "fell").map(({ seat, piece, from, direction: [right, up] }) => (
          <g key={`${placed?.number} off ${from}`} transform={at(from)}>
            <g class="boop-fell" style={offset([0, 0], [right * 100, -up * 100])}>
              <Cat seat={seat} piece={piece} mood="startled" />
            </g>
          </g>
        )),
      ]}
    </g>
  );
}

const offset = ([x, y]: [number, number], [toX, toY]: [number, number]) => ({
  "--x": `${toX - x}px`,
  "--y": `${toY - y}px`,
});

function Graduate({ seat, piece }: Piece) {
  return (
    <g class="boop-graduate">
      <circle class="boop-halo" r="44" />
      <g class="boop-younger">
        <Cat seat={seat} piece={piece} mood="happy" />
      </g>
      <g class="boop-older">
        <Cat seat={seat} piece="cat" mood="happy" />
      </g>
    </g>
  );
}

const Crown = () => <path class="boop-crown" d="M-10-35l-4-17 8 6 6-10 6 10 8-6-4 17Z" />;
