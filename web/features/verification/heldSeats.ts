// The seats at which this device has played. With them it can still watch over a seat once it is signed out.

import { sharedValue } from "./sharedValue";

export interface HeldSeat {
  match: string;
  game: string;
  seat: number;
  player: string;
  /** Only an account can be signed out by somebody else. False again once the player has signed out themselves. */
  watched: boolean;
  /** The game was under way when the player last saw it here. */
  running: boolean;
  /** The latest event that they saw here. */
  seq: number;
  /** They have said "That was me" of all that was not signed, up to this event. */
  settled?: number;
  /** The case that they raised about something done in their name. */
  case?: string;
}

const MOST_SEATS = 50;

const stored = sharedValue<HeldSeat[]>("seats", (seats) => Array.isArray(seats) && seats.every((seat) => seat?.match));

export const heldSeats = (): HeldSeat[] => stored.get("held") ?? [];

export const heldSeat = (match: string): HeldSeat | undefined => heldSeats().find((seat) => seat.match === match);

export function holdSeat(seat: HeldSeat): void {
  const others = heldSeats().filter(({ match }) => match !== seat.match);
  stored.set("held", [...others.slice(1 - MOST_SEATS), { ...heldSeat(seat.match), ...seat }]);
}

export function changeSeat(match: string, change: Partial<HeldSeat>): void {
  const seat = heldSeat(match);
  if (seat) holdSeat({ ...seat, ...change });
}

/** Whoever uses this browser next is told nothing of the games of a player who has left it. */
export function stopWatchingSeats(player: string | undefined): void {
  for (const seat of heldSeats()) if (seat.player === player) changeSeat(seat.match, { watched: false });
}
