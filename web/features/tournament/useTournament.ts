import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  type Entrants,
  me,
  type Query,
  request,
  type Tournament,
  tournamentsAway,
  useQuery,
  watchLive,
} from "../../api";
import { steadyNow } from "../../steadyClock";
import { enter } from "../verification/entryRequests";
import { isLive } from "./tournament";

export interface LiveTournament extends Tournament {
  /** Our `steadyNow()` less the server's time. */
  lag: number;
  /** Calls a route below the tournament's, and shows the answer at once. */
  send(route: string, body?: unknown, method?: string): Promise<void>;
  /** Enters the viewer, with this device's key, and keeps the receipt. */
  enter(fields?: object): Promise<void>;
  /** For a caller that needs the answer, and so cannot use `send`. */
  show(summary: Tournament): void;
}

/** The summary, kept fresh by the live connection. An error beside a tournament means that the connection is lost. */
export function useTournament(id: string): { tournament?: LiveTournament; error?: unknown } {
  const viewer = me.use()?.id;
  const [got, setGot] = useState<{ tournament?: LiveTournament; error?: unknown }>({});

  function show(summary: Tournament) {
    const enterHere = (fields = {}) => enter(summary, fields, show);
    const tournament = { ...summary, lag: steadyNow() - summary.now, send, enter: enterHere, show };
    // A summary can be overtaken by a later one that came another way. A hold-up changes it, but not its `seq`.
    setGot((old) => ({
      tournament:
        old.tournament && old.tournament.seq >= tournament.seq && old.tournament.now > tournament.now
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
  const away = tournamentsAway.use();
  return useMemo(() => (away && got.tournament ? { ...got, tournament: inOutage(got.tournament) } : got), [got, away]);
}

function inOutage(tournament: LiveTournament): LiveTournament {
  if (tournament.hold_up || !isLive(tournament)) return tournament;
  return { ...tournament, hold_up: { reason: "outage", tables: 0, since: tournament.now } };
}

/**
 * A route below the tournament's, fetched again when the tournament moves on, one call at a time.
 * The answer to one `query` stays until that to the next has come.
 */
export function useTournamentQuery<Answer>(tournament: Tournament, route: string | null, query = ""): Query<Answer> {
  const path = route && `tournaments/${tournament.id}/${route}`;
  const asked = useQuery<Answer>(path && query ? `${path}?${query}` : path);
  const shown = useRef({ path, answer: asked.answer });
  if (asked.answer || shown.current.path !== path) shown.current = { path, answer: asked.answer };
  const version = `${tournament.seq} ${tournament.names}`;
  const last = useRef<{ version: string; before?: Answer | undefined }>({ version });
  useEffect(() => {
    if (last.current.version === version || (asked.answer === last.current.before && !asked.error)) return;
    last.current = { version, before: asked.answer };
    asked.refresh();
  }, [version, asked.answer, asked.error]);
  return { ...asked, answer: shown.current.answer };
}

export const useEntrants = (tournament: Tournament, wanted = true): Query<Entrants> =>
  useTournamentQuery(tournament, wanted ? "entrants" : null);

/** One entry and its namesakes, if it is there. */
export const useEntry = (tournament: Tournament, number: number | false): Query<Entrants> =>
  useTournamentQuery(tournament, number ? `entrants?entrant=${number}` : null);

/** Finds the player behind an entrant's number, to label a bot. Only a tournament that admits bots has to ask. */
export function usePlayerIds(tournament: Tournament): (number: number | undefined) => string | null | undefined {
  const { answer } = useEntrants(tournament, tournament.bots);
  const ids = useMemo(() => new Map(answer?.entrants.map(({ number, player }) => [number, player])), [answer]);
  return (number) => ids.get(number ?? 0);
}
