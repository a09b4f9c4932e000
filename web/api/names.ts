import type { Frame } from "./derived";

/** What a socket sends when someone at a table is renamed. */
export interface NamesMessage {
  type: "names";
  match: string;
  names: Record<string, string>;
}

export const namesIn = (frame: Frame): Record<string, string> =>
  Object.fromEntries(frame.players.flatMap((player) => (player ? [[player.id, player.name]] : [])));

/** The same frame, if its names are right already. */
export function withNames(frame: Frame, names: Record<string, string>): Frame {
  if (frame.players.every((player) => !player || (names[player.id] ?? player.name) === player.name)) return frame;
  const players = frame.players.map((player) => player && { ...player, name: names[player.id] ?? player.name });
  return { ...frame, players };
}
