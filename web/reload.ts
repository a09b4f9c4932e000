import { sleep } from "./api";
import { getPreference, setPreference } from "./preferences";

const BETWEEN_RELOADS = 10_000;

/** An upgrade takes the old chunks away, and a browser never asks twice for one that failed. */
export async function reloadWhenOnline(left?: AbortSignal, onDelay?: () => void): Promise<void> {
  while (!left?.aborted) {
    const reply = await fetch("/app.js", { method: "HEAD", signal: AbortSignal.timeout(5000) }).catch(() => null);
    if (reply?.ok && !left?.aborted && Math.abs(Date.now() - Number(getPreference("reloaded"))) > BETWEEN_RELOADS) {
      setPreference("reloaded", `${Date.now()}`);
      return location.reload();
    }
    onDelay?.();
    await sleep(2000);
  }
}
