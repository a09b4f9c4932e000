import { useEffect, useState } from "preact/hooks";
import { embedded } from "../embedded";
import { steadyNow } from "../steadyClock";
import type { Frame } from "./derived";
import { namesIn, withNames } from "./names";
import { isTransient, request } from "./request";

export interface FrameStream {
  frames: Frame[];
  /** Frames up to this `seq` had already happened when we connected, so they are neither animated nor sounded. */
  caughtUpAt: number;
  /** Our `steadyNow()` less the server's time of what we are shown; null until a clock has been seen running. */
  lag: number | null;
  reconnecting: boolean;
  viewers?: number;
  error?: unknown;
}

const QUIET = 10_000;
const GONE = ["no_such_match", "game_not_installed"];
const NOTHING: FrameStream = { frames: [], caughtUpAt: 0, lag: null, reconnecting: false };

/** Every frame of a match, once and in order, through any loss of the connection. */
export function useFrames(match: string, viewer: string | undefined): FrameStream {
  const [stream, setStream] = useState(NOTHING);
  useEffect(() => follow(match, setStream), [match, viewer]);
  return stream;
}

function follow(match: string, show: (change: (old: FrameStream) => FrameStream) => void): () => void {
  const frames: Frame[] = [];
  let socket: WebSocket | undefined;
  let timer: number | undefined;
  let attempt = 0;
  let after = 0;
  let caughtUpAt = 0;
  let lag: number | null = null;

  function readClock(frame: Frame) {
    const undelayed = frame.you === null && frame.spectator_delay > 0 && frame.cause === "seated";
    // An old frame can only make the lag look longer, so the least one seen is the truest.
    if (frame.to_act.length && !undelayed) lag = Math.min(lag ?? Infinity, steadyNow() - frame.at);
  }

  function publish() {
    if (frames.length >= caughtUpAt)
      show((old) => ({ ...old, frames: [...frames], caughtUpAt, lag, reconnecting: false }));
  }

  function rename(names: Record<string, string>) {
    for (const [index, frame] of frames.entries()) frames[index] = withNames(frame, names);
  }

  function disconnect() {
    attempt++;
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
  }

  /** Only a restore from a backup gives a `seq` another frame than it had. */
  const differs = (frame: Frame) =>
    frame.seq <= frames.length && Object(frames[frame.seq - 1]).hash !== Object(frame).hash;

  function startAgain() {
    frames.length = 0;
    lag = null;
    show(() => NOTHING);
    void connect();
  }

  function lost() {
    disconnect();
    if (!frames.at(-1)?.complete) show((old) => ({ ...old, reconnecting: true }));
    timer = setTimeout(connect, 400 + Math.random() * 600);
  }

  /** A phone that changes network leaves its socket open and dead; only asking finds that out. */
  function probeAfterSilence() {
    clearTimeout(timer);
    if (frames.at(-1)?.complete) return;
    const [mine, known] = [attempt, frames.length];
    timer = setTimeout(async () => {
      const newest = await request<Frame>("GET", `matches/${match}`).catch(() => null);
      if (mine !== attempt || known !== frames.length) return;
      if (!newest) lost();
      else if (newest.seq > known) void connect();
      else {
        // A laptop can sleep and wake with no event at all.
        readClock(newest);
        show((old) => ({ ...old, lag }));
        probeAfterSilence();
      }
    }, QUIET);
  }

  async function connect() {
    disconnect();
    const mine = attempt;
    try {
      const newest = await request<Frame>("GET", `matches/${match}`);
      if (mine !== attempt) return;
      if (differs(newest)) return startAgain();
      // If the match has gone on, our last frame is asked for again, to see that it still stands.
      after = newest.seq > frames.length ? Math.max(0, frames.length - 1) : frames.length;
      if (!frames.length || newest.seq > frames.length + 1) caughtUpAt = newest.seq;
      readClock(newest);
      rename(namesIn(newest));
    } catch (error) {
      if (mine !== attempt) return;
      if (GONE.includes(Object(error).code) && frames.length) return show(() => ({ ...NOTHING, error }));
      return isTransient(error) || frames.length ? lost() : show((old) => ({ ...old, error }));
    }
    // A browser cannot leave its cookie off a socket, so an embedded page asks for the public view.
    const extra = embedded ? "public" : "viewers";
    socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api/v1/matches/${match}/ws?after=${after}&${extra}=true&names=true`,
    );
    socket.onopen = publish;
    socket.onclose = lost;
    socket.onmessage = (message) => {
      const frame = JSON.parse(message.data);
      if (frame.type === "viewers") show((old) => ({ ...old, viewers: frame.viewers }));
      if (frame.type === "names") {
        rename(frame.names);
        publish();
      }
      if (frame.type === "frame" && differs(frame)) return startAgain();
      if (frame.type !== "frame" || frame.seq !== frames.length + 1) return;
      frames.push(frame);
      readClock(frame);
      publish();
      probeAfterSilence();
    };
    probeAfterSilence();
  }

  const awake = () => void (document.hidden || frames.at(-1)?.complete || connect());
  const listening = new AbortController();
  addEventListener("offline", lost, listening);
  addEventListener("online", connect, listening);
  addEventListener("visibilitychange", awake, listening);
  void connect();
  return () => {
    listening.abort();
    disconnect();
  };
}
