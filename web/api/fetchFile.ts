import { Problem, problemIn } from "./request";

// A file may be of any size, so the deadline is for silence. An animation alone may take a minute to draw.
const SILENCE = 120_000;

/** The whole of what a route answers, and the name that the server gives it, if any. */
export async function fetchFile(
  route: string,
  watcher?: { signal: AbortSignal; heard(bytes: number, all: number): void },
): Promise<{ content: Blob; name: string | undefined }> {
  const stop = new AbortController();
  watcher?.signal.addEventListener("abort", () => stop.abort());
  let [bytes, all] = [0, 0];
  let timer: number | undefined;
  function heard() {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), SILENCE);
  }
  const watched = new TransformStream({
    transform(piece, onward) {
      heard();
      bytes += piece.length;
      watcher?.heard(bytes, all);
      onward.enqueue(piece);
    },
  });
  try {
    heard();
    const reply = await fetch(`/api/v1/${route}`, { signal: stop.signal });
    if (!reply.ok) throw problemIn(reply, await reply.text());
    all = Number(reply.headers.get("Content-Length"));
    const content = await new Response(reply.body?.pipeThrough(watched), { headers: reply.headers }).blob();
    return { content, name: nameIn(reply.headers.get("Content-Disposition") ?? "") };
  } catch (error) {
    throw error instanceof Problem ? error : new Problem({ code: "offline" });
  } finally {
    clearTimeout(timer);
  }
}

function nameIn(disposition: string): string | undefined {
  const encoded = /filename\*=UTF-8''([^;]+)/.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
}
