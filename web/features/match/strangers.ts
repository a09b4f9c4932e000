import type { Frame } from "../../api";
import { isHouse } from "../../components";

/** Someone who took a free seat at another player's table. */
export function isStranger(frame: Frame, seat: number): boolean {
  const id = frame.players[seat]?.id;
  return Boolean(id && frame.creator && id !== frame.creator && !frame.reserved?.includes(id) && !isHouse(id));
}

/** The seats of strangers who have not moved, in a game that is not yet under way. */
export function idleStrangers(frame: Frame, frames: Frame[]): number[] {
  const moves = frames.flatMap((after, index) =>
    after.cause === "acted" ? [{ before: frames[index - 1], after }] : [],
  );
  if (moves.length >= frame.players.length) return [];
  const moved = moves.flatMap(({ before, after }) => before?.to_act.filter((seat) => !after.to_act.includes(seat)));
  return frame.players.flatMap((_, seat) => (isStranger(frame, seat) && !moved.includes(seat) ? [seat] : []));
}

/** The table was opened again without the reader. */
export function isKeptOut(frame: Frame, frames: Frame[]): boolean {
  return Boolean(frame.next) && frame.removal === "idle" && idleStrangers(frame, frames).includes(frame.you ?? -1);
}
