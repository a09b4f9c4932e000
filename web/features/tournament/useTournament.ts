import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ask, passing, pause } from "../../api/request";
import { me } from "../../api/session";
import { type Asked, useAnswer } from "../../api/useQuery";
import type { Entrant, Tournament } from "./shapes";

export interface Followed extends Tournament {
  /** Our `Date.now()` less the server's time. */
  lag: number;
  /** Calls a route below the tournament's, and shows the answer at once. */
  send(route: string, body?: unknown, method?: string): Promise<void>;
}

const WAIT = 25;
const GAP = 1000;

/** The summary, kept fresh by a long poll. An error beside an event means that the connection is lost. */
export function useTournament(id: string): { event?: Followed; error?: unknown } {
  const viewer = me.use()?.id;
  const [got, setGot] = useState<{ event?: Followed; error?: unknown }>({});

  function show(summary: Tournament) {
    const event = { ...summary, lag: Date.now() - summary.now, send };
    // A poll's answer can be overtaken by that of a later call.
    setGot((old) => ({
      event: old.event && old.event.seq > event.seq && old.event.now > event.now ? old.event : event,
    }));
  }

  async function send(route: string, body?: unknown, method = "POST") {
    show(await ask<Tournament>(method, `tournaments/${id}${route && "/"}${route}`, body));
  }

  useEffect(() => {
    // A browser has six connections to a server, so a poll must not outlive its page.
    const leaving = new AbortController();
    async function poll() {
      for (let query = ""; !leaving.signal.aborted; ) {
        const gap = pause(GAP);
        try {
          const summary = await ask<Tournament>("GET", `tournaments/${id}${query}`, undefined, leaving.signal);
          query = `?unless=${encodeURIComponent(summary.tag)}&wait=${WAIT}`;
          show(summary);
        } catch (error) {
          if (leaving.signal.aborted) return;
          query = "";
          setGot((old) => ({ ...old, error }));
          if (!passing(error)) await pause(10 * GAP);
        }
        await gap;
      }
    }
    void poll();
    return () => leaving.abort();
  }, [id, viewer]);
  return got;
}

/** A route below the tournament's, fetched again when the tournament moves on, one call at a time. */
export function usePart<Answer>(event: Tournament, route: string | null): Asked<Answer> {
  const asked = useAnswer<Answer>(route && `tournaments/${event.id}/${route}`);
  const last = useRef<{ seq: number; before?: Answer | undefined }>({ seq: event.seq });
  useEffect(() => {
    if (last.current.seq === event.seq || (asked.answer === last.current.before && !asked.error)) return;
    last.current = { seq: event.seq, before: asked.answer };
    asked.refresh();
  }, [event.seq, asked.answer, asked.error]);
  return asked;
}

export const useEntrants = (event: Tournament, wanted = true): Asked<{ entrants: Entrant[] }> =>
  usePart(event, wanted ? "entrants" : null);

/** Finds the player behind an entrant's number, to label a bot. Only an event that admits bots has to ask. */
export function usePlayerIds(event: Tournament): (number: number | undefined) => string | null | undefined {
  const { answer } = useEntrants(event, event.bots);
  const ids = useMemo(() => new Map(answer?.entrants.map(({ number, player }) => [number, player])), [answer]);
  return (number) => ids.get(number ?? 0);
}
