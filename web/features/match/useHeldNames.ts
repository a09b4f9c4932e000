import { useEffect, useState } from "preact/hooks";
import { type Frame, type Profile, requestWithRetry } from "../../api";
import { nameOf } from "../../components";

/** By seat: the name of whoever an empty seat is held for, or "". A frame has only their ids. */
export function useHeldNames({ players, reserved }: Frame): string[] {
  const [known, setKnown] = useState<Record<string, Profile>>({});
  const held = players.map((player, seat) => (player ? null : reserved?.[seat]));
  useEffect(() => {
    for (const id of held) {
      if (!id || known[id]) continue;
      requestWithRetry<Profile>("GET", `players/${id}`).then(
        (profile) => setKnown((old) => ({ ...old, [id]: profile })),
        // The seat then reads as held, with no name.
        () => {},
      );
    }
  }, [held.join()]);
  return held.map((id) => (id && known[id] ? nameOf(known[id]) : ""));
}
