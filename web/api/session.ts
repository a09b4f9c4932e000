import { createStore } from "../store";
import { request, requestWithRetry } from "./request";
import type { Me, Session } from "./schema";

/** Undefined until the server has said. The token itself is in a cookie that scripts cannot read. */
export const me = createStore<Me | null | undefined>(undefined);

/** Why the session ended, if that was not this page's doing. */
export const signedOut = createStore<"banned" | "revoked" | null>(null);

// The tabs of a browser share its cookie, so each tells the others when it has changed that.
const tabs = new BroadcastChannel("session");
let changing: Promise<unknown> = Promise.resolve();

export async function loadSession(): Promise<void> {
  const { player } = await requestWithRetry<Session>("GET", "session", undefined, Infinity);
  me.set(player);
  if (player) signedOut.set(null);
}

/** For when the server seems to take us for someone else. */
export async function checkSession(): Promise<void> {
  await changing;
  const [before, change] = [me.get(), changing];
  try {
    const { player } = await requestWithRetry<Session>("GET", "session");
    const refusal = before && !player && (await request("GET", "me").catch((error) => error));
    if (change !== changing || before !== me.get()) return;
    if (player || before) signedOut.set(player ? null : Object(refusal).code === "banned" ? "banned" : "revoked");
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

export function startSession(route: "guests" | "accounts" | "sessions", fields: object): Promise<void> {
  return changeSession(() => request("POST", route, { ...fields, cookie: true }).then(loadSession));
}

export const signOut = (): Promise<void> => changeSession(() => request("DELETE", "sessions").then(() => me.set(null)));

export const closeAccount = (password: string): Promise<void> =>
  changeSession(() => request("POST", "me/close", { password }).then(() => me.set(null)));
