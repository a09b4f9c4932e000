// Holds what the server draws against the record that this device has checked.

import type { Frame, RecordEvent, Replay } from "../../api";
import { Fault } from "./chain";
import { canonical } from "./signatures";

/** Gives the first line that is drawn with another name than the signed one, if there is any. */
export function checkFrames(events: RecordEvent[], { frames, sound }: Replay): number | null {
  const players: Signed[] = [];
  let renamedAt: number | null = null;
  let places: unknown = null;
  // The server draws a record only as far as it can follow it, and the page says so.
  for (const [place, event] of (sound ? events : events.slice(0, frames.length)).entries()) {
    const { type, data } = event;
    const decisive = type === "ruled" && ["result", "annul", "replay"].includes(String(data.kind));
    if (type === "seated" || (type === "reassigned" && players[Number(data.seat)]))
      players[Number(data.seat)] = { id: data.player, name: data.name };
    if (type === "ended" || (decisive && frames[place - 1]?.reason)) places = data.places ?? null;
    if (!shows(frames[place], event, players, places)) throw new Fault("frames", event.seq);
    if (frames[place]?.players.some((player, seat) => player?.name !== players[seat]?.name)) renamedAt ??= event.seq;
  }
  if (frames.length > events.length) throw new Fault("frames", events.length + 1);
  return renamedAt;
}

type Signed = { id: unknown; name: unknown };

const shows = (frame: Frame | undefined, event: RecordEvent, players: Signed[], places: unknown): boolean =>
  frame !== undefined &&
  canonical([
    frame.id,
    frame.seq,
    Object(frame).hash,
    frame.at,
    frame.cause,
    frame.places,
    frame.players.map((player) => player?.id ?? null),
  ]) ===
    canonical([
      event.match,
      event.seq,
      event.hash,
      event.at,
      event.type,
      places,
      frame.players.map((_, seat) => players[seat]?.id ?? null),
    ]);
