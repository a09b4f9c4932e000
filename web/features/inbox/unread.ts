import { useEffect } from "preact/hooks";
import { type InboxNotice, myCalls, myInbox, requestWithRetry } from "../../api";
import { path } from "../../router";
import { createStore } from "../../store";

/** Read on this page, so that the banner lets go of them even while the messages service is away. */
const readHere = createStore<string[]>([]);

export function markRead(ids: string[], upto = 0): void {
  readHere.set([...readHere.get(), ...ids]);
  // If it fails they are unread again after a reload, which does no harm.
  requestWithRetry("POST", "me/inbox/read", { ids, upto }).catch(() => {});
}

/** The unread notices that neither a call nor the present page already shows. */
export function useBannerNotices(): InboxNotice[] {
  const [at, read, { calls }] = [path.use(), readHere.use(), myCalls.use()];
  const unread = myInbox.use().banner.filter(({ id }) => !read.includes(id));
  const here = unread.filter((notice) => isShownAt(at, notice)).map(({ id }) => id);
  // Coming back to the tab reconnects, which draws this again.
  const seen = document.hidden ? "" : here.join();
  useEffect(() => {
    if (seen) markRead(here);
  }, [seen]);
  return unread.filter(
    (notice, place) =>
      !here.includes(notice.id) &&
      !calls.some((call) => call.tournament === notice.tournament && call.why && call.why === notice.text) &&
      !unread.slice(0, place).some((newer) => saysTheSame(newer, notice)),
  );
}

/** A private message is read only once its conversation is open, which the chat knows. A proposal needs an answer. */
function isShownAt(at: string, { kind, link }: InboxNotice): boolean {
  const [page = ""] = link.split(/[?#]/);
  const there = at === page || (at.startsWith(`${page}/`) && !/\/(watch|replay)$/.test(at));
  return there && kind !== "director_message" && kind !== "time_proposed";
}

const saysTheSame = (one: InboxNotice, other: InboxNotice): boolean =>
  one.kind === "event_starting" && other.kind === one.kind && one.tournament === other.tournament;
