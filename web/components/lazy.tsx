import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../api";
import { reloadWhenOnline } from "../reload";
import { PageStatus } from "./PageStatus";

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
        () => reloadWhenOnline(leaving.signal, () => setOutcome("failed")),
      );
      return () => leaving.abort();
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return <PageStatus error={outcome === "failed" && new Problem({ code: "unavailable" })} />;
  };
}
