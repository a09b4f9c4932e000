import { useEffect, useState } from "preact/hooks";
import { isTransient, request, requestWithRetry, whenThereIsRoom } from "./request";

export interface Query<Answer> {
  answer?: Answer | undefined;
  error?: unknown;
  refresh(): void;
}

/** GETs a route, and again every `every` ms while the tab is in view. The last good answer outlives an outage. */
export function useQuery<Answer>(route: string | null, every?: number): Query<Answer> {
  const [got, setGot] = useState<{ route: string; answer?: Answer | undefined; error?: unknown }>();
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (route === null) return;
    let timer: number | undefined;
    let wanted = true;
    const poll = async (first: boolean) => {
      let again = every;
      try {
        if (first || !document.hidden) {
          const answer = await whenThereIsRoom(
            () => request<Answer>("GET", route),
            () => wanted,
          );
          if (wanted) setGot({ route, answer });
        }
      } catch (error) {
        if (wanted) setGot((old) => ({ route, error, answer: old?.route === route ? old.answer : undefined }));
        again = isTransient(error) ? 1500 : every;
      }
      if (wanted && again) timer = setTimeout(() => poll(false), again);
    };
    void poll(true);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [route, every, round]);
  return { ...(got?.route === route ? got : {}), refresh: () => setRound((count) => count + 1) };
}

/** POSTs a file, and again on `refresh`. */
export function useFileQuery<Answer>(route: string, file: Blob | null): Query<Answer> {
  const [got, setGot] = useState<Omit<Query<Answer>, "refresh">>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (!file) return;
    const leaving = new AbortController();
    const keep = (outcome: typeof got) => leaving.signal.aborted || setGot(outcome);
    setGot({});
    request<Answer>("POST", route, file, leaving.signal).then(
      (answer) => keep({ answer }),
      (error) => keep({ error }),
    );
    return () => leaving.abort();
  }, [route, file, round]);
  return { ...got, refresh: () => setRound(round + 1) };
}

/** For a question that must be POSTed. It is asked again when the body or one of `inputs` changes. */
export function usePostQuery<Answer>(route: string | null, body: object, inputs: unknown[] = []) {
  const question = JSON.stringify([route, body, inputs]);
  const [got, setGot] = useState<{ question?: string; answer?: Answer; error?: unknown }>({});
  useEffect(() => {
    if (route === null) return;
    let wanted = true;
    requestWithRetry<Answer>("POST", route, body).then(
      (answer) => wanted && setGot({ question, answer }),
      (error) => wanted && setGot((old) => ({ ...old, question, error })),
    );
    return () => {
      wanted = false;
    };
  }, [question]);
  return { answer: got.answer, error: got.error, waiting: route !== null && got.question !== question };
}
