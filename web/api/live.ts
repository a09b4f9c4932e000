// The page's one live connection. It is a WebSocket, since a browser allows only six HTTP connections to a server.

import { embedded } from "../embedded";
import { steadyNow } from "../steadyClock";
import { createStore } from "../store";
import { request, requestWithRetry, sleep } from "./request";
import type { Call, ChatMessage, InboxNotice, ListedCase, MyCalls, Ticket, Tournament } from "./schema";
import { checkSession, me } from "./session";

interface InboxSummary {
  unread: number;
  newest: number;
  banner: InboxNotice[];
}

type Message =
  | ({ type: "calls" } & MyCalls)
  | ({ type: "inbox" } & InboxSummary)
  | { type: "tournament"; tournament: Tournament }
  | { type: "waiting_cases"; cases: ListedCase[] }
  | { type: "ticket"; ticket: Ticket }
  | { type: "chat_message"; message: ChatMessage }
  | { type: "chat_deleted"; room: string; id: number }
  | { type: "chat_unread"; subject: string; rooms: Record<string, number> }
  | { type: "chat_read"; room: string }
  | { type: "chat_changed" | "chat_reports" }
  | { type: "problem"; about: string | null; code: string }
  | { type: "outage"; tournaments: boolean }
  | { type: "heartbeat" };

interface Watcher {
  tournament?: string;
  waitingCases?: boolean;
  /** The match or the tournament whose chat is wanted. */
  chat?: string;
  /** Gets every message, and null whenever the connection fails. */
  hear(message: Message | null): void;
}

/** The server speaks every ten seconds. */
const SILENCE = 25_000;
const LONGEST_PAUSE = 3000;
const SIGNED_OUT = ["no_token", "bad_token", "banned"];
const NO_CALLS = { calls: [] as Call[], official: false, lag: 0 };

/** Where the player is wanted. `lag` is our `steadyNow()` less the server's time. */
export const myCalls = createStore(NO_CALLS);

const NOTHING_UNREAD: InboxSummary = { unread: 0, newest: 0, banner: [] };

/** What is unread in the player's inbox. It stands still while the messages service is away. */
export const myInbox = createStore(NOTHING_UNREAD);

/** The tournaments service is not answering, so its deadlines and the seating at its tables wait. */
export const tournamentsAway = createStore(false);

const watchers = new Set<Watcher>();
let socket: WebSocket | undefined;
let timer: number | undefined;
let failures = 0;
let player: string | null = null;
/** Counts connections, so that a late answer cannot replace what a newer one has said. */
let attempt = 0;

export function watchLive(watcher: Watcher): () => void {
  watchers.add(watcher);
  if (socket) sendWatch();
  else connect();
  return () => {
    watchers.delete(watcher);
    if (player || watchers.size) sendWatch();
    else disconnect();
  };
}

/** The ticket, within a few seconds. Asking is what keeps a player in the queue. */
export async function nextTicket(): Promise<Ticket> {
  const ticket = await new Promise<Ticket | null>((resolve) => {
    if (!send({ type: "ticket" })) return resolve(null);
    const patience = setTimeout(() => hear(null), 5000);
    const watcher = { hear };
    function hear(message: Message | null) {
      if (message && message.type !== "ticket" && message.type !== "problem") return;
      clearTimeout(patience);
      watchers.delete(watcher);
      resolve(message?.type === "ticket" ? message.ticket : null);
    }
    watchers.add(watcher);
  });
  return ticket ?? sleep(500).then(() => requestWithRetry<Ticket>("GET", "queue", undefined, 100));
}

function send(message: object): boolean {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

function sendWatch() {
  const all = [...watchers].reverse();
  const tournament = all.find((watcher) => watcher.tournament)?.tournament ?? null;
  const chat = all.find((watcher) => watcher.chat)?.chat;
  send({ type: "watch", tournament, chat, waiting_cases: all.some((watcher) => watcher.waitingCases) });
}

function showCalls({ calls, official, now, player: whose }: MyCalls, fresh: boolean) {
  if (whose !== player) return;
  // A message that waited for a sleeping tab can only make the lag look longer.
  const least = fresh || !document.hidden ? Infinity : myCalls.get().lag;
  myCalls.set({ calls, official, lag: Math.min(steadyNow() - now, least) });
}

function disconnect() {
  attempt++;
  tournamentsAway.set(false);
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
}

function connect() {
  disconnect();
  if (!player && !watchers.size) return;
  const mine = attempt;
  let fresh = true;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/live/ws${embedded ? "?public=true" : ""}`);
  socket.onopen = sendWatch;
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const message: Message = JSON.parse(data);
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
    failures = 0;
    if (message.type === "calls") {
      if (message.player !== player) void checkSession().then(() => mine === attempt && lost());
      else if (player && message.name !== me.get()?.name) void checkSession();
      showCalls(message, fresh);
      fresh = false;
    }
    if (message.type === "inbox") myInbox.set(message);
    if (message.type === "outage") tournamentsAway.set(message.tournaments);
    for (const watcher of [...watchers]) watcher.hear(message);
  };
  timer = setTimeout(lost, SILENCE);
}

/** Until there is a connection again, everything is asked for in plain requests. */
function lost() {
  disconnect();
  timer = setTimeout(connect, Math.min(LONGEST_PAUSE, 400 * 2 ** failures++) * (0.7 + Math.random() * 0.6));
  for (const watcher of [...watchers]) watcher.hear(null);
  if (player)
    request<MyCalls>("GET", "me/calls")
      .then((answer) => failures > 0 && showCalls(answer, true))
      .catch((error) => void (SIGNED_OUT.includes(error.code) && checkSession()));
}

export function startLive(): void {
  me.watch((reader) => {
    if ((reader?.id ?? null) === player) return;
    player = reader?.id ?? null;
    myCalls.set(NO_CALLS);
    myInbox.set(NOTHING_UNREAD);
    connect();
  });
  // A phone that slept or changed network leaves its socket open and dead.
  const wake = () => void (document.hidden || connect());
  addEventListener("offline", () => socket && lost());
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("resume", wake);
}
