import { useEffect, useState } from "preact/hooks";
import { ask, passing } from "../../api/request";
import type { Frame } from "../../api/shapes";
import type { Board, Listed, Tournament } from "../tournament/shapes";

export type Billed = Listed & Pick<Tournament, "spectator_delay" | "commentary" | "planned_rounds">;

export interface OnAir {
  tournament: Billed;
  boards: Board[];
  featured: string | null;
  /** A tag that changes when the standings do. */
  standings: string;
  viewers: { tournament: number; matches: Record<string, number> };
  /** The last few frames of each board's match, oldest first. */
  tails: Record<string, Frame[]>;
  /** Our `Date.now()` less the server's time of what the public is shown. */
  lag: number;
}

interface Reception {
  air?: OnAir | undefined;
  reconnecting?: boolean;
  error?: unknown;
}

type Message = { cursor: string } & (
  | ({ type: "snapshot"; now: number; frames: Record<string, Frame> } & Omit<OnAir, "tails" | "lag">)
  | ({ type: "boards" } & Pick<OnAir, "tournament" | "boards">)
  | ({ type: "frame" } & Frame)
  | ({ type: "featured" | "standings" | "viewers" } & Partial<OnAir>)
);

const TAIL = 8;
const REDRAW = 60;
const QUIET = 30_000;

/** A tournament's public broadcast over one socket, which resumes by itself for as long as it takes. */
export function useBroadcast(tournament: string, follow?: string): Reception {
  const [reception, setReception] = useState<Reception>({});
  useEffect(() => tuneIn(tournament, follow, setReception), [tournament, follow]);
  return reception;
}

function heard(air: OnAir | undefined, message: Message): OnAir | undefined {
  if (message.type === "snapshot") {
    const tails = Object.fromEntries(Object.entries(message.frames).map(([match, frame]) => [match, [frame]]));
    return { ...message, tails, lag: Date.now() - message.now + message.tournament.spectator_delay * 1000 };
  }
  if (!air) return air;
  if (message.type === "frame") {
    // In place: hundreds of boards are not copied for each move.
    air.tails[message.id] = [...(air.tails[message.id] ?? []).slice(1 - TAIL), message];
    return air;
  }
  if (message.type !== "boards") return { ...air, ...message };
  const listed = new Set(message.boards.map((board) => board.match));
  const tails = Object.fromEntries(Object.entries(air.tails).filter(([match]) => listed.has(match)));
  return { ...air, ...message, tails };
}

function tuneIn(tournament: string, follow: string | undefined, show: (reception: Reception) => void): () => void {
  const listening = new AbortController();
  let air: OnAir | undefined;
  let error: unknown;
  let after = "";
  let reconnecting = false;
  let socket: WebSocket | undefined;
  let timer: number | undefined;
  let due = false;

  function publish() {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      if (!listening.signal.aborted) show({ air, reconnecting, error });
    }, REDRAW);
  }

  function connectIn(ms: number) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
    socket?.close();
  }

  /** A browser does not say why a socket was refused. */
  async function askWhy() {
    error = await ask("GET", `tournaments/${tournament}`).then(
      () => undefined,
      (refusal) => (passing(refusal) ? undefined : refusal),
    );
    publish();
  }

  function lost() {
    hangUp();
    if (!air) void askWhy();
    reconnecting = true;
    publish();
    connectIn(error ? QUIET : 500 + Math.random() * 1500);
  }

  function connect() {
    hangUp();
    const query = new URLSearchParams({ ...(follow && { follow }), ...(after && { after }) });
    socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api/v1/tournaments/${tournament}/broadcast/ws?${query}`,
    );
    socket.onopen = () => {
      reconnecting = false;
      publish();
    };
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      after = message.cursor ?? after;
      air = heard(air, message);
      publish();
      connectIn(QUIET);
    };
    // A socket can be open and dead. Resuming costs little, so silence is answered with a new one.
    connectIn(QUIET);
  }

  addEventListener("offline", lost, listening);
  addEventListener("online", connect, listening);
  connect();
  return () => {
    listening.abort();
    hangUp();
  };
}
