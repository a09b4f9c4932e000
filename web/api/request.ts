import { embedded } from "../embedded";
import { steadyNow } from "../steadyClock";
import type { Problem as ProblemBody } from "./schema";

const DEADLINE = 35_000;
/** The server waits a minute for a file, and then has to read it. */
const UPLOAD_DEADLINE = 90_000;

/** The server said no, or could not be reached (`offline`). */
export class Problem extends Error {
  readonly code: string;
  readonly reason: string;
  readonly params: Record<string, string>;

  /** `retryAfter` is in seconds, and 0 if the server named no time. */
  constructor(
    fields: Partial<ProblemBody>,
    readonly retryAfter = 0,
  ) {
    super(fields.detail);
    this.code = fields.code ?? "internal";
    this.reason = fields.reason ?? "";
    this.params = fields.params ?? {};
  }
}

// The `Date` header is only good to a second or two, so a smaller difference is no news.
const LEAST_SKEW = 3000;
let skew = 0;

/** A time on the server's clock, as `steadyNow()` will read then. */
export const onOurClock = (at: number): number => at + skew;

function readServerClock(reply: Response, sent: number): void {
  const date = 1000 + Date.parse(reply.headers.get("Date") ?? "");
  // It was dated at some time between asking and now, so a slow answer only bounds what we knew.
  const ahead = Math.min(Math.max(skew, sent - date), steadyNow() - date);
  const mayBeOld = /max-age=[1-9]/.test(reply.headers.get("Cache-Control") ?? "");
  if (!Number.isNaN(ahead) && !mayBeOld) skew = Math.abs(ahead) < LEAST_SKEW ? 0 : ahead;
}

/** One try. A `Blob` is sent as it is, anything else as JSON. */
export async function request<Answer>(
  method: string,
  route: string,
  body?: unknown,
  unwanted?: AbortSignal,
): Promise<Answer> {
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, body instanceof Blob ? UPLOAD_DEADLINE : method === "GET" ? DEADLINE : DEADLINE / 3);
  unwanted?.addEventListener("abort", abort);
  const sent = steadyNow();
  let reply: Response;
  let text: string;
  try {
    reply = await fetch(`/api/v1/${route}`, {
      method,
      body: body === undefined || body instanceof Blob ? (body ?? null) : JSON.stringify(body),
      credentials: embedded ? "omit" : "same-origin",
      signal: stop.signal,
    });
    readServerClock(reply, sent);
    text = await reply.text();
  } catch {
    throw new Problem({ code: "offline" });
  } finally {
    clearTimeout(timer);
    unwanted?.removeEventListener("abort", abort);
  }
  if (reply.ok) return (text ? JSON.parse(text) : null) as Answer;
  throw problemIn(reply, text);
}

export function problemIn(reply: Response, text: string): Problem {
  // A proxy's error page is not one of our problems.
  const ours = reply.headers.get("Content-Type") === "application/problem+json";
  const fields = ours ? JSON.parse(text) : { code: "unavailable" };
  return new Problem(fields, Number(reply.headers.get("Retry-After")) || 0);
}

export const isTransient = (error: unknown): boolean =>
  error instanceof Problem && ["offline", "unavailable"].includes(error.code);

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** For calls that are safe to repeat: keeps trying through a short outage. */
export async function requestWithRetry<Answer>(
  method: string,
  route: string,
  body?: unknown,
  tries = 8,
): Promise<Answer> {
  for (let left = tries; ; left--) {
    try {
      return await request<Answer>(method, route, body);
    } catch (error) {
      if (left <= 1 || !isTransient(error)) throw error;
      await sleep(700);
    }
  }
}

const ROOM_PATIENCE = 30 * 60_000;
const LONGEST_WAIT_FOR_ROOM = 20_000;

/** For work behind a short queue, which a whole hall may ask for at once: waits its turn while the server is full. */
export async function whenThereIsRoom<Answer>(
  ask: () => Promise<Answer>,
  wanted = () => true,
  patience = ROOM_PATIENCE,
): Promise<Answer> {
  for (let waited = 0, pause = 1000; ; pause = Math.min(2 * pause, LONGEST_WAIT_FOR_ROOM)) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Problem && error.code === "full") || waited >= patience) throw error;
      // At random, or those who were turned away together would come back together.
      await sleep(pause * (0.5 + Math.random()));
      waited += pause;
      if (!wanted()) throw error;
    }
  }
}

export const randomText = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
