import { createStore } from "../store";
import { request, requestWithRetry } from "./request";
import type { Me, Session } from "./schema";

/** Undefined until the server has said. The token itself is in a cookie that scripts cannot read. */
export const me = createStore<Me | null | undefined>(undefined);

export async function loadSession(): Promise<void> {
  me.set((await requestWithRetry<Session>("GET", "session", undefined, Infinity)).player);
}

export async function startSession(route: "guests" | "accounts" | "sessions", fields: object): Promise<void> {
  await request("POST", route, { ...fields, cookie: true });
  await loadSession();
}

export async function signOut(): Promise<void> {
  await request("DELETE", "sessions");
  me.set(null);
}
