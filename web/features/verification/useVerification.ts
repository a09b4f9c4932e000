import { useEffect, useRef, useState } from "preact/hooks";
import { fetchFile, type HostKeys, whenThereIsRoom } from "../../api";
import { whenListed } from "../../games";
import { publicKeysOf } from "./deviceKey";
import type { Held } from "./heldProof";
import { hostKeys } from "./hostKeys";
import { LARGEST_FILE, Unreadable } from "./readLines";
import { receiptsOf } from "./receiptStore";
import { isValidReceipt } from "./signatures";
import { type Outcome, verifyFile } from "./verifyFile";

/** A file that the reader brought, or the route of one on this server. */
export type Source = Blob | string;

export interface Done<Found = Outcome> {
  stage: "done";
  outcome: Found;
  file: Blob;
  /** This server's keys. Null if it could not be asked. */
  host: HostKeys | null;
}

type Progress =
  | { stage: "downloading" | "checking"; share?: number | undefined }
  | { stage: "stopped" }
  | { stage: "failed"; error: unknown };

export interface Verification {
  state: Progress | Done;
  stop(): void;
  again(): void;
}

/** `held` stands in for what this device holds, as for a game that is taken from a proof file. */
export function useVerification(source: Source, held?: Held): Verification {
  const [state, setState] = useState<Progress | Done>({ stage: "checking" });
  const [round, setRound] = useState(0);
  const running = useRef<AbortController>(null);
  useEffect(() => {
    running.current = new AbortController();
    const { signal } = running.current;
    const show = (next: Progress | Done) => void (signal.aborted || setState(next));
    verify(source, held, signal, show).then(show, (error) => show({ stage: "failed", error }));
    return () => running.current?.abort();
  }, [source, round]);
  function stop() {
    running.current?.abort();
    setState({ stage: "stopped" });
  }
  return { state, stop, again: () => setRound(round + 1) };
}

async function verify(source: Source, given: Held | undefined, signal: AbortSignal, show: (now: Progress) => void) {
  show({ stage: typeof source === "string" ? "downloading" : "checking" });
  const [file, host, games] = await Promise.all([
    typeof source === "string" ? download(source, signal, (share) => show({ stage: "downloading", share })) : source,
    hostKeys(),
    whenListed(),
  ]);
  const held = given ?? {
    receiptsOf: (id: string) => receiptsOf(id).filter(isValidReceipt),
    keysOf: publicKeysOf,
    successions: host?.successions ?? [],
    keptHostKey: null,
    installed: games.flatMap(({ info }) => info.versions),
  };
  const outcome = await verifyFile(file, held, { signal, onProgress: (share) => show({ stage: "checking", share }) });
  return { stage: "done" as const, outcome, file, host };
}

async function download(route: string, signal: AbortSignal, onProgress: (share?: number) => void): Promise<Blob> {
  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  function heard(bytes: number, all: number) {
    if (Math.max(bytes, all) > LARGEST_FILE) stop.abort(new Unreadable("large"));
    else onProgress(all ? bytes / all : undefined);
  }
  try {
    const wanted = () => !stop.signal.aborted;
    return (await whenThereIsRoom(() => fetchFile(route, { signal: stop.signal, heard }), wanted)).content;
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  }
}
