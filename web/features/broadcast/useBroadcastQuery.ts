import { useEffect, useRef } from "preact/hooks";
import { useQuery } from "../../api";
import type { Broadcast } from "./useBroadcast";

const AFTER_A_REFUSAL = 5000;

/** A route below the tournament's, fetched again whenever its standings change. */
export function useBroadcastQuery<Answer>(broadcast: Broadcast, route: string): Answer | undefined {
  const { answer, error, refresh } = useQuery<Answer>(`tournaments/${broadcast.tournament.id}/${route}`);
  const asked = useRef(broadcast.standings);
  // One call at a time, so that results in quick succession cannot starve the table.
  const settled = useRef<Answer | undefined>(undefined);
  useEffect(() => {
    if (error) {
      const timer = setTimeout(refresh, AFTER_A_REFUSAL);
      return () => clearTimeout(timer);
    }
    if (asked.current === broadcast.standings || answer === settled.current) return;
    [asked.current, settled.current] = [broadcast.standings, answer];
    return refresh();
  }, [broadcast.standings, answer, error]);
  return answer;
}
