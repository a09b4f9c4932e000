// This browser's subscription to pushes.
import { me, Problem, type PushSubscriptions, request } from "../../api";
import { language } from "../../i18n";
import { getPreference, setPreference } from "../../preferences";
import { path } from "../../router";
import { createStore } from "../../store";

const SUBSCRIBE_PATIENCE = 20_000;

/** What the server was last told. With it, a page load needs no request to know that all is in order. */
interface Remembered {
  player: string;
  endpoint: string;
}

export const remembered = createStore<Remembered | null>(JSON.parse(getPreference("push") ?? "null"));

function remember(told: Remembered | null): void {
  setPreference("push", JSON.stringify(told));
  remembered.set(told);
}

/** Why this browser cannot get pushes, if it cannot. */
export function obstacle(): "plainHttp" | "install" | "unsupported" | "blocked" | null {
  if (!isSecureContext) return "plainHttp";
  if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)
    return Notification.permission === "denied" ? "blocked" : null;
  // An iPad says that it is a Mac.
  const ios = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  return ios && !matchMedia("(display-mode: standalone)").matches ? "install" : "unsupported";
}

export const timeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Call it straight from a tap: Safari asks for permission only then. */
export async function turnOn(): Promise<void> {
  if ((await Notification.requestPermission()) !== "granted") throw new Problem({ code: "push_not_allowed" });
  await subscribe();
  // Apart, so that a zone which the server does not know cannot cost the language.
  for (const change of [{ language: language() }, { time_zone: timeZone() }]) await prefer(change);
}

const prefer = (change: object) => request("PATCH", "me/notice-preferences", change).catch(() => {});

async function subscribe(): Promise<void> {
  const player = me.get()?.id ?? "";
  const { key } = await request<PushSubscriptions>("GET", "me/push");
  // A browser that cannot reach its push service may never answer.
  const tooSlow = new Promise<never>((_, reject) => setTimeout(reject, SUBSCRIBE_PATIENCE));
  const subscription = await Promise.race([newSubscription(key), tooSlow]).catch(() => {
    throw new Problem({ code: "push_no_service" });
  });
  await request("PUT", "me/push", subscription);
  remember({ player, endpoint: subscription.endpoint });
}

async function newSubscription(applicationServerKey: string): Promise<PushSubscription> {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may be dead, another player's, or made with another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** The browser's side only. It needs no server, so it also works while the site is away. */
export async function forget(): Promise<void> {
  remember(null);
  await closeNotifications(() => true);
  await (await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription())?.unsubscribe();
}

async function closeNotifications(which: (link: string) => boolean): Promise<void> {
  const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
  for (const notification of shown ?? []) if (which(notification.data)) notification.close();
}

/** Whoever uses this browser next must not get the last player's pushes. */
async function reconcile(): Promise<void> {
  const [told, player] = [remembered.get(), me.get()];
  if (!told || player === undefined) return;
  if (!player) return leave();
  if (obstacle()) return forget();
  const present = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  if (told.player === player.id && told.endpoint === present?.endpoint) return;
  // A guest who has signed in keeps it, and only the server knows whether that is what happened.
  const { subscriptions } = await request<PushSubscriptions>("GET", "me/push");
  if (present && subscriptions.some(({ current }) => current)) {
    await request("PUT", "me/push", present);
    remember({ player: player.id, endpoint: present.endpoint });
  } else await (told.player === player.id ? subscribe() : leave());
}

function leave(): Promise<void> {
  // The next player has not been asked.
  setPreference("pushOffer", "");
  return forget();
}

/** It makes no request unless the player or the subscription has changed. */
export function followPush(): void {
  // What fails here is tried again at the next visit.
  const ignore = () => {};
  let reconciling = Promise.resolve();
  me.watch(() => {
    reconciling = reconciling.then(reconcile).catch(ignore);
  });
  addEventListener("storage", ({ key, newValue }) => {
    if (key === "fairtable.push") remembered.set(JSON.parse(newValue ?? "null"));
  });

  const closeSeen = () => {
    if (remembered.get() && !document.hidden) closeNotifications((link) => link === path.get()).catch(ignore);
  };
  path.watch(closeSeen);
  document.addEventListener("visibilitychange", closeSeen);
}

/** For when the player switches the page's language. */
export function followLanguage(code: string): void {
  if (me.get()) void prefer({ language: code });
}
