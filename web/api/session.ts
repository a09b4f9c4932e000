import { stopWatchingSeats } from "../features/verification/heldSeats";
import { createStore } from "../store";
import { request, requestWithRetry, whenThereIsRoom } from "./request";
import type { Me, Session } from "./schema";
import { DEFAULT_SITE, site } from "./site";

const SIGN_IN_PATIENCE = 90_000;

/** Undefined until the server has said. The token itself is in a cookie that scripts cannot read. */
export const me = createStore<Me | null | undefined>(undefined);

/** Why the session ended, if that was not this page's doing: a ban, with its reason, or else a revoked token. */
export const signedOut = createStore<{ ban: Session["ban"] } | null>(null);

// The tabs of a browser share its cookie, so each tells the others when it has changed that.
const tabs = new BroadcastChannel("session");
let changing: Promise<unknown> = Promise.resolve();

async function fetchSession(tries?: number): Promise<Session> {
  const session = await requestWithRetry<Session>("GET", "session", undefined, tries);
  site.set(session.site ?? DEFAULT_SITE);
  return session;
}

export async function loadSession(): Promise<void> {
  const { player, ban } = await fetchSession(Infinity);
  me.set(player);
  if (player) signedOut.set(null);
  else if (ban) signedOut.set({ ban });
}

/** For when the server seems to take us for someone else. */
export async function checkSession(): Promise<void> {
  await changing;
  const [before, change] = [me.get(), changing];
  try {
    const { player, ban } = await fetchSession();
    if (change !== changing || before !== me.get()) return;
    if (player || before) signedOut.set(player ? null : { ban });
    if (ban) stopWatchingSeats(before?.id);
    me.set(player);
  } catch {
    // The live connection asks again when it is back.
  }
}

export function followOtherTabs(): void {
  tabs.onmessage = checkSession;
}

/** A check waits for it, so that what we did ourselves is never reported as having happened to us. */
function changeSession(work: () => Promise<void>): Promise<void> {
  const done = work().then(() => tabs.postMessage(null));
  changing = done.catch(() => {});
  return done;
}

type WayIn = "guests" | "accounts" | "sessions" | "password-links/use" | "recovery-codes/use";

/** An admin may have closed the site since this page was opened. */
function followClosing(refusal: unknown): never {
  if (["guests_closed", "signups_closed"].includes(Object(refusal).reason)) void checkSession();
  throw refusal;
}

export function startSession(route: WayIn, fields: object): Promise<void> {
  const ask = () => request("POST", route, { ...fields, cookie: true });
  return changeSession(() => whenThereIsRoom(ask, () => true, SIGN_IN_PATIENCE).then(loadSession, followClosing));
}

function leave(): void {
  stopWatchingSeats(me.get()?.id);
  me.set(null);
}

export const signOut = (): Promise<void> => changeSession(() => request("DELETE", "sessions").then(leave));

export const closeAccount = (password: string): Promise<void> =>
  changeSession(() => request("POST", "me/close", { password }).then(leave));
