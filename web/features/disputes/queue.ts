import { useEffect } from "preact/hooks";
import { type Cases, type ListedCase, me, useQuery } from "../../api";
import { createStore } from "../../store";

/** The cases that wait for the reader's ruling, as last heard by any part of the page. */
export const queue = createStore<ListedCase[]>([]);

/** Keeps `queue` fresh. Only an account can hold an office, so a guest's browser never asks. */
export function useQueue(every: number): { cases: ListedCase[]; known: boolean; error?: unknown } {
  const reader = me.use();
  const { answer, error } = useQuery<Cases>(reader?.username ? "cases" : null, every);
  useEffect(() => answer && queue.set(answer.cases), [answer]);
  const cases = queue.use();
  return { cases: reader?.username ? cases : [], known: answer !== undefined, error };
}
