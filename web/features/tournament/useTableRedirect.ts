import { useEffect } from "preact/hooks";
import { sitDown, type Tournament } from "../../api";
import { getPreference, setPreference } from "../../preferences";
import { navigate } from "../../router";

/** Takes a player to their table, once: someone who steps away to look at the standings is not dragged back. */
export function useTableRedirect(tournament: Tournament | undefined, here?: string): void {
  const match = tournament?.cancellation ? null : tournament?.you?.table?.match;
  useEffect(() => {
    if (match && match !== here && getPreference("summoned") !== match) void goToTable(match);
  }, [match]);
}

export async function goToTable(match: string): Promise<void> {
  // If the seat cannot be taken, the table's own page offers it again or says why not.
  await sitDown(match).catch(() => {});
  setPreference("summoned", match);
  navigate(`/m/${match}`);
}
