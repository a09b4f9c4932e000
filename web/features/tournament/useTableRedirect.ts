import { useEffect } from "preact/hooks";
import { isSlow, sitDown, type Tournament } from "../../api";
import { getPreference, setPreference } from "../../preferences";
import { navigate } from "../../router";

/** Takes a player to their table, once: someone who steps away to look at the standings is not dragged back. */
export function useTableRedirect(tournament: Tournament | undefined, here?: string): void {
  // Sitting down may start a clock, so at a slow table that is the player's own choice.
  const match = tournament?.cancellation || isSlow(tournament?.clock) ? null : tournament?.you?.table?.match;
  const restore = tournament?.restored_at;
  useEffect(() => {
    // A restore may have opened again a game that the player had finished.
    if (restore && getPreference("restore") !== String(restore)) {
      setPreference("restore", String(restore));
      setPreference("summoned", "");
    }
    // A tab that was left open for days must not start the clock of a player who is away.
    if (tournament?.you?.arrangement?.agreed?.now === false) return;
    if (match && match !== here && getPreference("summoned") !== match) void goToTable(match);
  }, [match, restore]);
}

export async function goToTable(match: string): Promise<void> {
  // If the seat cannot be taken, the table's own page offers it again or says why not.
  await sitDown(match).catch(() => {});
  setPreference("summoned", match);
  navigate(`/m/${match}`);
}
