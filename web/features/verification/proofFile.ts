// The proof file of docs/reference/proof.md: a record, and what this device knows that the host cannot change.

import type { HostKeys, RecordEvent } from "../../api";
import { firstHostKey, publicKeysOf } from "./deviceKey";
import { LineReader, LONGEST_LOG_LINE, Unreadable } from "./readLines";
import { receiptsOf } from "./receiptStore";

export interface Contents {
  /** The ids of its matches, and of its tournament. */
  ids: Set<string>;
  /** Each key that signed for the player, with the time at which it first did. */
  signers: Map<string, number>;
  /** By the hash of each event that this device has a receipt for, the key that signed it. */
  receipted: Map<string, string>;
}

/** It judges nothing. A record that cannot be read is proof too. */
export async function contentsOf(record: Blob, player: string): Promise<Contents> {
  const contents: Contents = { ids: new Set(), signers: new Map(), receipted: new Map() };
  const own = publicKeysOf(player);
  let [hashes, seat]: [string[], unknown] = [[], null];
  for await (const { match, at, type, data, hash } of eventsIn(record)) {
    if (!match || !data) continue;
    if (!contents.ids.has(match)) [hashes, seat] = [receiptsOf(match).map((receipt) => receipt.hash), null];
    contents.ids.add(match);
    if (type === "seated" || type === "reassigned")
      seat = data.player === player ? data.seat : seat === data.seat ? null : seat;
    const { signer } = data;
    if (typeof signer !== "string") continue;
    if ((data.seat === seat || own.includes(signer)) && !contents.signers.has(signer))
      contents.signers.set(signer, at ?? 0);
    if (hash && hashes.includes(hash)) contents.receipted.set(hash, signer);
  }
  return contents;
}

export function proofFile(record: Blob, contents: Contents, player: string, host: HostKeys | null): Blob {
  const own = publicKeysOf(player);
  // The verifier takes a receipted event's key for the player's. Another user of this browser's is not.
  const isOwn = (signer: string | undefined) => signer === undefined || own.includes(signer);
  const receipts = [...contents.ids].flatMap(receiptsOf).filter(({ hash }) => isOwn(contents.receipted.get(hash)));
  const keys = own.filter((key) => contents.signers.has(key));
  const lines = [
    { proof: 1, host_key: firstHostKey(player) ?? host?.key ?? null, player_keys: keys },
    ...(host?.successions ?? []).map((succession) => ({ succession })),
    ...receipts.map((receipt) => ({ receipt })),
  ];
  return new Blob([...lines.map((line) => `${JSON.stringify(line)}\n`), record], { type: "application/jsonl" });
}

/** As far as the file can be read. */
async function* eventsIn(file: Blob): AsyncGenerator<Partial<RecordEvent>> {
  const lines = new LineReader(file, { signal: new AbortController().signal });
  lines.longest = LONGEST_LOG_LINE;
  try {
    for (let line = await lines.next(); line; line = await lines.next()) yield line;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
}
