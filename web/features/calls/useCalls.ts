import { useEffect } from "preact/hooks";
import { type Call, myCalls } from "../../api";
import { getPreference, setPreference } from "../../preferences";
import { path } from "../../router";
import { createStore } from "../../store";
import { addressOf } from "./wording";

const MOST_DISMISSED = 50;

const dismissed = createStore((getPreference("dismissed") ?? "").split(" "));
const offeredOnPage = createStore<string | null | undefined>(null);

/** A seat that a queue or a tournament holds is forfeited if its call is missed, so that call stays. */
export const isSummons = (call: Call): boolean =>
  call.kind === "table_ready" && call.match !== null && !call.players.length;

export function dismiss(call: Call): void {
  dismissed.set([...dismissed.get().slice(1 - MOST_DISMISSED), call.id]);
  setPreference("dismissed", dismissed.get().join(" "));
}

/** For a part of the page that offers this table itself, so that the banner does not offer it a second time. */
export function useOwnOffer(match: string | null | undefined, onInvitation: () => void): void {
  const invitations = myCalls.use().calls.flatMap((call) => (call.kind === "table_ready" ? [call.id] : []));
  useEffect(() => {
    if (invitations.length) onInvitation();
  }, [invitations.join()]);
  useEffect(() => {
    offeredOnPage.set(match);
    return () => offeredOnPage.set(null);
  }, [match]);
}

/** The calls that the present page does not already show. */
export function useCalls(): Call[] {
  const [at, hidden, offered] = [path.use(), dismissed.use(), offeredOnPage.use()];
  const isHere = (address: string) => at === address || (at.startsWith(`${address}/`) && !/\/(watch|replay)$/.test(at));
  return myCalls
    .use()
    .calls.filter((call) => !hidden.includes(call.id) && !isHere(addressOf(call)))
    .filter((call) => !(offered && call.kind === "table_ready" && call.match === offered));
}
