// What the reader holds against a file: this device's receipts and keys, and those of a proof file.

import type { Receipt } from "../../api";
import { Fault } from "./chain";
import { lostIn, type Restore } from "./restores";
import type { Fields } from "./signatures";

/** An event is dated on arrival, so one from this long before a backup may still have missed it. */
const IN_FLIGHT = 60_000;

/** `at` is the time of its event, if that was kept beside it. */
export type HeldReceipt = Receipt & { at?: number };

export interface Held {
  /** Those of a match or a log whose signatures hold. */
  receiptsOf(id: string): HeldReceipt[];
  keysOf(player: string): string[];
  successions: Fields[];
  /** The host's key as the device that saved the proof file first saw it. */
  keptHostKey: string | null;
  /** The id of each version of each game's rules that this site has. */
  installed: string[];
}

/** A site that was set up afresh has a new key too. The device's own receipts show that it has met that one. */
export function checkHost({ keptHostKey }: Held, hostKeys: Set<unknown>, receipts: number, sealed: number): void {
  if (keptHostKey !== null && !hostKeys.has(keptHostKey) && !receipts) throw new Fault("sealer", sealed);
}

export interface Receipted {
  met: Set<number>;
  /** Each restore that touched the chain: when its backup was made, and the `seq` of each receipt that it lost. */
  restores: { since: number; lost: number[] }[];
}

/** Throws at the first receipt that is for another history, unless a declared restore accounts for it. */
export function checkReceipts(
  receipts: HeldReceipt[],
  hashAt: (seq: number) => string | undefined,
  declared: Restore[],
): Receipted {
  const met = new Set<number>();
  const restores = new Map(declared.map((restore) => [restore, new Set<number>()]));
  for (const receipt of [...receipts].sort((a, b) => a.seq - b.seq)) {
    if (hashAt(receipt.seq) === receipt.hash) {
      met.add(receipt.seq);
      continue;
    }
    const restore = lostIn(declared, receipt);
    if (!restore || restore.since - (receipt.at ?? restore.since) > IN_FLIGHT) throw new Fault("receipt", receipt.seq);
    restores.get(restore)?.add(receipt.seq);
  }
  const touching = [...restores].filter(([{ kept }, lost]) => kept || lost.size);
  return { met, restores: touching.map(([{ since }, lost]) => ({ since, lost: [...lost] })) };
}
