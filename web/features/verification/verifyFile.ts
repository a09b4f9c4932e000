// Checks whatever a reader brings: a match record, a tournament record, or a proof file that holds one of them.

import { Fault, isEvent } from "./chain";
import { checkHost, type Held, type HeldReceipt } from "./heldProof";
import { type Own, ownIn, type Signing, signingIn } from "./playerSignatures";
import { LineReader, LONGEST_LOG_LINE, Unreadable, type Watcher } from "./readLines";
import { isHex } from "./receiptStore";
import { type Fields, isObject, isValidEvent, isValidReceipt, isValidSuccession } from "./signatures";
import { type CheckedBundle, type Contents, verifyBundle } from "./verifyBundle";
import { type CheckedRecord, verifyRecord } from "./verifyRecord";

const MOST_KEPT_LINES = 100_000;

interface Players {
  signings: Signing[];
  own: Own[];
}

type Checked<What> = { checked: What & Players; fault?: undefined } | { checked?: undefined; fault: Fault };

interface Read {
  /** With whatever a proof file added. */
  held: Held;
  /** The line at which the record begins, if the file is a proof. */
  proofFrom: number | null;
}

export type RecordOutcome = Read & { kind: "record" } & Checked<CheckedRecord>;
export type BundleOutcome = Read & { kind: "bundle" } & Contents & Checked<CheckedBundle>;
export type Outcome = RecordOutcome | BundleOutcome;

/** Throws `Unreadable` if it is none of those files, or is beyond a limit. */
export async function verifyFile(file: Blob, device: Held, watcher: Watcher): Promise<Outcome> {
  const lines = new LineReader(file, watcher);
  const start = await lines.next();
  if (!start) throw new Unreadable("empty");
  const isProof = "proof" in start && !isEvent(start);
  const [held, first] = isProof ? await readProof(start, lines, device) : [device, start];
  const read = { held, proofFrom: isProof ? lines.number : null };

  if ("bundle" in first && !("prev" in first)) {
    lines.longest = LONGEST_LOG_LINE;
    const contents: Contents = { name: "", games: [], successions: [...held.successions] };
    const found = await settled(verifyBundle(first, lines, held, contents), held);
    return { kind: "bundle", ...read, ...contents, ...found };
  }
  if (!("prev" in first)) throw new Unreadable("kind", lines.number);
  return { kind: "record", ...read, ...(await settled(wholeRecord(first, lines, held), held)) };
}

async function wholeRecord(first: Fields, lines: LineReader, held: Held): Promise<CheckedRecord> {
  const record = await verifyRecord(first, lines, held);
  if (await lines.next()) throw new Fault("seal", record.events.length + 1);
  checkHost(held, record.hostKeys, record.met.size, record.events.length);
  return record;
}

async function settled<What extends CheckedRecord | CheckedBundle>(
  check: Promise<What>,
  held: Held,
): Promise<Checked<What>> {
  try {
    const checked = await check;
    const signings = signingIn(checked.acts);
    const entryKeys = "entryKeys" in checked ? checked.entryKeys : undefined;
    return { checked: { ...checked, signings, own: ownIn(checked.acts, held.keysOf, entryKeys) } };
  } catch (fault) {
    if (fault instanceof Fault) return { fault };
    throw fault;
  }
}

/** Adds what docs/reference/proof.md puts before the record, and gives the record's first line. */
async function readProof(header: Fields, lines: LineReader, device: Held): Promise<[Held, Fields]> {
  if (header.proof !== 1) throw new Unreadable("newer", lines.number);
  const [hostKey, keys] = [header.host_key ?? null, header.player_keys ?? []];
  if (!(hostKey === null || isHex(hostKey, 32)) || !Array.isArray(keys) || !keys.every((key) => isHex(key, 32)))
    throw new Unreadable("proof", lines.number);
  const [successions, receipts] = [[...device.successions], new Map<string, HeldReceipt[]>()];
  let count = 0;
  for (let line = await lines.next(); line; line = await lines.next()) {
    if (count++ > MOST_KEPT_LINES) throw new Unreadable("events", lines.number);
    const { succession, receipt, event } = line;
    if (succession === undefined && receipt === undefined) {
      const receiptsOf = (id: string) => [...(receipts.get(id) ?? []), ...device.receiptsOf(id)];
      const keysOf = (player: string) => [...keys, ...device.keysOf(player)];
      return [{ ...device, keptHostKey: hostKey, successions, receiptsOf, keysOf }, line];
    }
    if (isObject(succession) && isValidSuccession(succession)) successions.push(succession);
    else if (isValidReceipt(receipt)) {
      const dated = isValidEvent(event) && event.hash === receipt.hash ? { at: event.at } : {};
      const { match, seq, hash, key, signature } = receipt;
      receipts.set(match, [...(receipts.get(match) ?? []), { match, seq, hash, key, signature, ...dated }]);
    } else throw new Unreadable("proof", lines.number);
  }
  throw new Unreadable("kind", lines.number);
}
