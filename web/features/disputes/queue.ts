import { useEffect, useState } from "preact/hooks";
import { type Cases, type ListedCase, me, request, watchLive } from "../../api";
import { createStore } from "../../store";

/** The cases that wait for the reader's ruling, as last heard by any part of the page. */
export const queue = createStore<ListedCase[]>([]);

/** Keeps `queue` fresh. Only an account can hold an office, so a guest's browser never asks. */
export function useQueue(wanted = true): { cases: ListedCase[]; known: boolean; error?: unknown } {
  const reader = me.use();
  const asking = wanted && reader?.username ? reader.id : null;
  const [state, setState] = useState<{ known: boolean; error?: unknown }>({ known: false });
  useEffect(() => {
    if (!asking) return;
    let heard = 0;
    function show({ cases }: Cases) {
      heard++;
      queue.set(cases);
      setState({ known: true });
    }
    function ask() {
      const before = heard;
      request<Cases>("GET", "cases").then(
        (answer) => before === heard && show(answer),
        (error) => before === heard && setState((old) => ({ ...old, error })),
      );
    }
    ask();
    const stop = watchLive({
      waitingCases: true,
      hear: (message) => (message ? message.type === "waiting_cases" && show(message) : ask()),
    });
    return () => {
      heard++;
      stop();
    };
  }, [asking]);
  const cases = queue.use();
  return { cases: asking ? cases : [], ...state };
}
