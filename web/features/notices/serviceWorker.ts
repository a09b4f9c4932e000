// Shows pushes. It handles no requests, so the page is never served from a stale copy.

// TypeScript cannot load a worker's types together with a page's.
interface Worker {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(which: object): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type] & Lasting) => void): void;
}
interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: Event;
  push: { data: { json(): Push } };
  notificationclick: { notification: Notification };
  pushsubscriptionchange: { oldSubscription?: PushSubscription | null; newSubscription?: PushSubscription | null };
}
type Push = Record<"title" | "body" | "link" | "tag" | "lang", string>;

const worker = self as unknown as Worker;

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));

// It is shown even while the page is open, because Safari ends a subscription whose pushes show nothing.
worker.addEventListener("push", (event) => {
  const { title, body, link, tag, lang } = event.data.json();
  const options = { body, tag, lang, data: link, renotify: true, icon: "/icon-192.png", badge: "/icon-badge.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

/** A tab that shows something else is left alone, since it may be a game with a running clock. */
async function open(link: string): Promise<unknown> {
  const url = new URL(location.origin + link);
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = tabs.find((tab) => new URL(tab.url).pathname === url.pathname);
  return showing ? showing.focus() : worker.clients.openWindow(url.href);
}

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));

/** If this fails, the page renews it at the next visit. */
async function renew({ oldSubscription: old, newSubscription }: Events["pushsubscriptionchange"]): Promise<void> {
  const renewed = newSubscription ?? (old && (await worker.registration.pushManager.subscribe(old.options)));
  if (renewed) await fetch("/api/v1/me/push", { method: "PUT", body: JSON.stringify(renewed) });
}

export {};
