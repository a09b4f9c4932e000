import { useEffect, useState } from "preact/hooks";
import {
  type Board,
  type Frame,
  isTransient,
  type ListedTournament,
  type NamesMessage,
  request,
  type Tournament,
  withNames,
} from "../../api";
import { steadyNow } from "../../steadyClock";

export type BroadcastTournament = ListedTournament &
  Pick<
    Tournament,
    "spectator_delay" | "commentary" | "has_teams" | "planned_rounds" | "round_labels" | "stage_progress"
  >;

export interface Broadcast {
  tournament: BroadcastTournament;
  boards: Board[];
  featured: string | null;
  /** A tag that changes when the standings do. */
  standings: string;
  viewers: { tournament: number; matches: Record<string, number> };
  /** The last few frames of each board's match, oldest first. */
  tails: Record<string, Frame[]>;
  /** Our `steadyNow()` less the server's time of what the public is shown. */
  lag: number;
}

interface BroadcastState {
  broadcast?: Broadcast | undefined;
  reconnecting?: boolean;
  error?: unknown;
}

type Message = { cursor: string } & (
  | ({ type: "snapshot"; now: number; frames: Record<string, Frame> } & Omit<Broadcast, "tails" | "lag">)
  | ({ type: "boards" } & Pick<Broadcast, "tournament" | "boards">)
  | ({ type: "frame" } & Frame)
  | NamesMessage
  | ({ type: "featured" | "standings" | "viewers" } & Partial<Broadcast>)
);

const TAIL = 8;
const REDRAW = 60;
const QUIET = 30_000;

/** A tournament's public broadcast over one socket, which resumes by itself for as long as it takes. */
export function useBroadcast(tournament: string, follow?: string): BroadcastState {
  const [state, setState] = useState<BroadcastState>({});
  useEffect(() => subscribe(tournament, follow, setState), [tournament, follow]);
  return state;
}

function applyMessage(broadcast: Broadcast | undefined, message: Message): Broadcast | undefined {
  if (message.type === "snapshot") {
    const tails = Object.fromEntries(Object.entries(message.frames).map(([match, frame]) => [match, [frame]]));
    return { ...message, tails, lag: steadyNow() - message.now + message.tournament.spectator_delay * 1000 };
  }
  if (!broadcast) return broadcast;
  if (message.type === "frame") {
    // In place: hundreds of boards are not copied for each move.
    broadcast.tails[message.id] = [...(broadcast.tails[message.id] ?? []).slice(1 - TAIL), message];
    return broadcast;
  }
  if (message.type === "names") {
    const tail = broadcast.tails[message.match]?.map((frame) => withNames(frame, message.names));
    return tail ? { ...broadcast, tails: { ...broadcast.tails, [message.match]: tail } } : broadcast;
  }
  if (message.type !== "boards") return { ...broadcast, ...message };
  const listed = new Set(message.boards.map((board) => board.match));
  const tails = Object.fromEntries(Object.entries(broadcast.tails).filter(([match]) => listed.has(match)));
  return { ...broadcast, ...message, tails };
}

function subscribe(tournament: string, follow: string | undefined, show: (state: BroadcastState) => void): () => void {
  const listening = new AbortController();
  let broadcast: Broadcast | undefined;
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
      if (!listening.signal.aborted) show({ broadcast, reconnecting, error });
    }, REDRAW);
  }

  function connectIn(ms: number) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  function disconnect() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
    socket?.close();
  }

  /** A browser does not say why a socket was refused. */
  async function askWhy() {
    error = await request("GET", `tournaments/${tournament}`).then(
      () => undefined,
      (refusal) => (isTransient(refusal) ? undefined : refusal),
    );
    publish();
  }

  function lost() {
    disconnect();
    if (!broadcast) void askWhy();
    reconnecting = true;
    publish();
    connectIn(error ? QUIET : 500 + Math.random() * 1500);
  }

  function connect() {
    disconnect();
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
      broadcast = applyMessage(broadcast, message);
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
    disconnect();
  };
}
