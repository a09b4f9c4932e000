import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Call, myCalls } from "../../api";
import { isHouse } from "../../components";
import { getPreference, setPreference } from "../../preferences";
import { path } from "../../router";
import { createStore } from "../../store";
import { addressOf } from "./wording";

const MOST_DISMISSED = 50;

const dismissed = createStore((getPreference("dismissed") ?? "").split(" "));
const offeredOnPage = createStore<string | null | undefined>(null);
export const atPlay = createStore(false);

/** A seat that a queue or a tournament holds is forfeited if its call is missed, so that call stays. A slow one can wait. */
export const isSummons = (call: Call): boolean =>
  call.kind === "table_ready" && call.match !== null && !call.players.length && !call.slow;

export function dismiss(call: Call): void {
  dismissed.set([...dismissed.get().slice(1 - MOST_DISMISSED), call.id]);
  setPreference("dismissed", dismissed.get().join(" "));
}

/** A call that has ended and then comes again, as after a restore, is a new one. */
function useForgetEnded(calls: Call[]): void {
  const turns = calls.flatMap(({ id, kind }) => (kind === "your_turn" ? [id] : []));
  const before = useRef(turns);
  useEffect(() => {
    const kept = dismissed.get().filter((id) => turns.includes(id) || !before.current.includes(id));
    before.current = turns;
    if (kept.length === dismissed.get().length) return;
    dismissed.set(kept);
    setPreference("dismissed", kept.join(" "));
  }, [turns.join()]);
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

/** For a table where the viewer is playing: the banner must not move the board under their finger. */
export function useSteadyPage(playing: boolean): void {
  useLayoutEffect(() => {
    atPlay.set(playing);
    return () => atPlay.set(false);
  }, [playing]);
}

const keepsNobodyWaiting = (call: Call): boolean =>
  call.kind === "your_turn" && !call.deadline && call.players.every(({ id }) => isHouse(id));

/** The calls that the present page does not already show. */
export function useCalls(): Call[] {
  const [at, hidden, offered] = [path.use(), dismissed.use(), offeredOnPage.use()];
  const isHere = (address: string) => at === address || (at.startsWith(`${address}/`) && !/\/(watch|replay)$/.test(at));
  const calls = myCalls.use().calls.filter((call) => !hidden.includes(call.id));
  useForgetEnded(myCalls.use().calls);
  // A cancellation is listed for days, so it is put away once its own page has told it.
  const read = calls.find((call) => call.kind === "cancelled" && isHere(addressOf(call)));
  useEffect(() => {
    if (read && !document.hidden) dismiss(read);
  }, [read?.id]);
  return calls
    .filter((call) => !isHere(addressOf(call)) && !(at.startsWith("/m/") && keepsNobodyWaiting(call)))
    .filter((call) => !(call.slow && call.kind === "your_turn"))
    .filter((call) => !(offered && call.kind === "table_ready" && call.match === offered));
}
