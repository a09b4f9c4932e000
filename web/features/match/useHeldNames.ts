import { type Frame, type ReservedSeats, useQuery } from "../../api";
import { nameOf } from "../../components";

/** By seat: the name of whoever an empty seat is held for, or "". A frame has only their ids. */
export function useHeldNames({ id, players, reserved }: Frame): string[] {
  const held = players.map((player, seat) => (player ? null : reserved?.[seat]));
  const { answer } = useQuery<ReservedSeats>(held.some(Boolean) ? `matches/${id}/reserved` : null);
  return held.map((holder, seat) => {
    const player = holder && answer?.players[seat];
    return player ? nameOf(player) : "";
  });
}
