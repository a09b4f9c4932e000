import { useEffect } from "preact/hooks";
import { sitDown } from "../../api/seats";
import { recall, remember } from "../../preferences";
import { go } from "../../router";
import type { Tournament } from "./shapes";

/** Takes a player to their table, once: someone who steps away to look at the standings is not dragged back. */
export function useSummons(event: Tournament | undefined, here?: string): void {
  const match = event?.you?.table?.match;
  useEffect(() => {
    if (match && match !== here && recall("summoned") !== match) void answerSummons(match);
  }, [match]);
}

export async function answerSummons(match: string): Promise<void> {
  // If the seat cannot be taken, the table's own page offers it again or says why not.
  await sitDown(match).catch(() => {});
  remember("summoned", match);
  go(`/m/${match}`);
}
