import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Entrants, me, type Query, request, type Tournament, useQuery, watchLive } from "../../api";

export interface LiveTournament extends Tournament {
  /** Our `Date.now()` less the server's time. */
  lag: number;
  /** Calls a route below the tournament's, and shows the answer at once. */
  send(route: string, body?: unknown, method?: string): Promise<void>;
}

/** The summary, kept fresh by the live connection. An error beside a tournament means that the connection is lost. */
export function useTournament(id: string): { tournament?: LiveTournament; error?: unknown } {
  const viewer = me.use()?.id;
  const [got, setGot] = useState<{ tournament?: LiveTournament; error?: unknown }>({});

  function show(summary: Tournament) {
    const tournament = { ...summary, lag: Date.now() - summary.now, send };
    // A summary can be overtaken by a later one that came another way.
    setGot((old) => ({
      tournament:
        old.tournament && old.tournament.seq > tournament.seq && old.tournament.now > tournament.now
          ? old.tournament
          : tournament,
    }));
  }

  async function send(route: string, body?: unknown, method = "POST") {
    show(await request<Tournament>(method, `tournaments/${id}${route && "/"}${route}`, body));
  }

  useEffect(() => {
    let [wanted, asking, heard] = [true, false, 0];
    async function ask() {
      if (asking) return;
      asking = true;
      const before = heard;
      try {
        const summary = await request<Tournament>("GET", `tournaments/${id}`);
        if (wanted) show(summary);
      } catch (error) {
        if (wanted && before === heard) setGot((old) => ({ ...old, error }));
      }
      asking = false;
    }
    void ask();
    const stop = watchLive({
      tournament: id,
      hear(message) {
        if (!message || (message.type === "problem" && message.about === "tournament")) void ask();
        else if (message.type === "tournament" && message.tournament.id === id) {
          heard++;
          show(message.tournament);
        }
      },
    });
    return () => {
      wanted = false;
      stop();
    };
  }, [id, viewer]);
  return got;
}

/** A route below the tournament's, fetched again when the tournament moves on, one call at a time. */
export function useTournamentQuery<Answer>(tournament: Tournament, route: string | null): Query<Answer> {
  const asked = useQuery<Answer>(route && `tournaments/${tournament.id}/${route}`);
  const version = `${tournament.seq} ${tournament.names}`;
  const last = useRef<{ version: string; before?: Answer | undefined }>({ version });
  useEffect(() => {
    if (last.current.version === version || (asked.answer === last.current.before && !asked.error)) return;
    last.current = { version, before: asked.answer };
    asked.refresh();
  }, [version, asked.answer, asked.error]);
  return asked;
}

export const useEntrants = (tournament: Tournament, wanted = true): Query<Entrants> =>
  useTournamentQuery(tournament, wanted ? "entrants" : null);

/** Finds the player behind an entrant's number, to label a bot. Only a tournament that admits bots has to ask. */
export function usePlayerIds(tournament: Tournament): (number: number | undefined) => string | null | undefined {
  const { answer } = useEntrants(tournament, tournament.bots);
  const ids = useMemo(() => new Map(answer?.entrants.map(({ number, player }) => [number, player])), [answer]);
  return (number) => ids.get(number ?? 0);
}
