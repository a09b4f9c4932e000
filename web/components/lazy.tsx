import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { sleep } from "../api/request";
import { Problem } from "../api/shapes";
import { getPreference, setPreference } from "../preferences";
import { PageStatus } from "./PageStatus";

const BETWEEN_RELOADS = 10_000;

/** A component whose code is fetched when it is first drawn. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  let Loaded: FunctionComponent<Props> | undefined;
  return function Lazy(props) {
    const [outcome, setOutcome] = useState<"loaded" | "failed">();
    useEffect(() => {
      if (Loaded) return setOutcome("loaded");
      const leaving = new AbortController();
      load().then(
        (component) => {
          Loaded = component;
          setOutcome("loaded");
        },
        () => reload(leaving.signal, () => setOutcome("failed")),
      );
      return () => leaving.abort();
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return <PageStatus error={outcome === "failed" && new Problem({ code: "unavailable" })} />;
  };
}

/** An upgrade takes the old chunks away, and a browser never asks twice for one that failed. */
async function reload(left: AbortSignal, onDelay: () => void): Promise<void> {
  while (!left.aborted) {
    const reply = await fetch("/app.js", { method: "HEAD", signal: AbortSignal.timeout(5000) }).catch(() => null);
    if (reply?.ok && !left.aborted && Math.abs(Date.now() - Number(getPreference("reloaded"))) > BETWEEN_RELOADS) {
      setPreference("reloaded", `${Date.now()}`);
      return location.reload();
    }
    onDelay();
    await sleep(2000);
  }
}
