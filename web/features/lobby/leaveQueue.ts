// Nobody stays in a queue that they cannot see, or the next player would be paired with an empty seat.

import { useLayoutEffect, useRef } from "preact/hooks";
import { requestWithRetry, type Ticket } from "../../api";
import { navigate } from "../../router";

const SAVED = "fairtable.queue";

export function leaveQueue(): void {
  // If this is lost, the server drops a player who has stopped asking.
  requestWithRetry("DELETE", "queue").catch(() => {});
}

/** Leaves the queue when the component or the whole page goes. Set `current` once there is no place to give up. */
export function useLeavingQueue(ticket: Ticket) {
  const left = useRef(false);
  const latest = useRef(ticket);
  latest.current = ticket;
  useLayoutEffect(() => {
    function pageGoes() {
      if (left.current) return;
      left.current = true;
      fetch("/api/v1/queue", { method: "DELETE", keepalive: true }).catch(() => {});
      try {
        sessionStorage.setItem(SAVED, JSON.stringify(latest.current));
      } catch {
        // Without storage, a reload ends the search.
      }
    }
    addEventListener("pagehide", pageGoes);
    return () => {
      removeEventListener("pagehide", pageGoes);
      if (!left.current) leaveQueue();
      left.current = true;
    };
  }, []);
  return left;
}

/** A page that goes cannot tell that it is only being reloaded, so the next one joins the queue again. */
function queueLeftByReload(): Ticket | undefined {
  try {
    const saved = sessionStorage.getItem(SAVED);
    sessionStorage.removeItem(SAVED);
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return saved && arrival?.type === "reload"
      ? { ...JSON.parse(saved), status: "none", match: null, letDown: false }
      : undefined;
  } catch {
    return undefined;
  }
}

/** `letDown`: it has come back from a table that did not fill. */
export type HeldTicket = Ticket & { letDown?: boolean };

let returning: HeldTicket | undefined;

/** The lobby is handed the ticket, because the next table may be found before it could ask. */
export function returnToQueue(ticket: Ticket): void {
  returning = { ...ticket, letDown: true };
  navigate("/", true);
}

export function ticketOnArrival(): HeldTicket | undefined {
  const ticket = returning ?? queueLeftByReload();
  returning = undefined;
  return ticket;
}
