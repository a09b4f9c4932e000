import { useEffect, useState } from "preact/hooks";
import { fetchFile, type Replay } from "../../api";
import { hostKeys } from "./hostKeys";
import type { Outcome } from "./verifyRecord";

/** A file that the viewer brought, or the id of a match on this server. */
export type Source = Blob | string;

export type Verification = Outcome | "checking" | "unable";

export function useVerification(source: Source, replay: Replay): { verification: Verification; again(): void } {
  const [verification, setVerification] = useState<Verification>("checking");
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    setVerification("checking");
    void Promise.all([import("./verifyRecord"), bytesOf(source), hostKeys()])
      .then(([{ verifyRecord }, record, host]) =>
        verifyRecord(record, replay, host, typeof source === "string" ? source : undefined),
      )
      .catch(() => "unable" as const)
      .then((outcome) => wanted && setVerification(outcome));
    return () => {
      wanted = false;
    };
  }, [source, replay, round]);
  return { verification, again: () => setRound(round + 1) };
}

async function bytesOf(source: Source): Promise<Uint8Array> {
  const file = typeof source === "string" ? (await fetchFile(`matches/${source}/record`)).content : source;
  return new Uint8Array(await file.arrayBuffer());
}
