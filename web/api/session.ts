import { shared } from "../store";
import { ask, insist } from "./request";
import type { Me } from "./shapes";

/** Undefined until the server has said. The token itself is in a cookie that scripts cannot read. */
export const me = shared<Me | null | undefined>(undefined);

export async function findMe(): Promise<void> {
  me.set((await insist<{ player: Me | null }>("GET", "session", undefined, Infinity)).player);
}

export async function enter(route: "guests" | "accounts" | "sessions", fields: object): Promise<void> {
  await ask("POST", route, { ...fields, cookie: true });
  await findMe();
}

export async function signOut(): Promise<void> {
  await ask("DELETE", "sessions");
  me.set(null);
}
