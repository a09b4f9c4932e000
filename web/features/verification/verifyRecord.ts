// What a device can check of a record without the rules: its chain, seal, signatures, shuffles and receipts.

import type { RecordEvent } from "../../api";
import { Fault, isEvent, nextEvent, sealerOf } from "./chain";
import { checkReceipts, type Held, type Receipted } from "./heldProof";
import { type Unknown, unknownInRecord } from "./known";
import { type Act, signerOf } from "./playerSignatures";
import { type LineReader, Unreadable } from "./readLines";
import { restoresOf } from "./restores";
import { matchesCommitment, shuffled } from "./shuffle";
import { canonical, type Fields, isValidSuccession, linkedKeys } from "./signatures";

const MOST_EVENTS = 100_000;

export interface CheckedRecord extends Receipted {
  events: RecordEvent[];
  /** The key that sealed it, and all that are linked to that. */
  key: string;
  hostKeys: Set<unknown>;
  /** Null in a game with no chance, and where they cannot be checked. */
  shuffles: number | null;
  acts: Act[];
  unknown: Unknown | undefined;
}

/** Reads up to and with the seal, even past a fault, and then throws the earliest. `host` must have sealed it. */
export async function verifyRecord(
  first: Fields,
  lines: LineReader,
  held: Held,
  host?: string,
): Promise<CheckedRecord> {
  const scan = new RecordScan(held.installed);
  let line: Fields | undefined = first;
  for (let count = 1; isEvent(line); line = await lines.next()) {
    if (count++ > MOST_EVENTS) throw new Unreadable("events", lines.number);
    scan.add(line);
  }
  const { events, carried, unknown } = scan;
  const last = events.at(-1);
  if (!last) throw scan.fault ?? new Fault("chain", 1);
  const fault = stackedIn(events, scan.secret, unknown) ?? scan.fault;
  const known = [...carried, ...held.successions];
  const trusted = host === undefined ? null : linkedKeys(host, known);
  // Anybody can make a receipt with a key of their own.
  const receipts = held.receiptsOf(last.match).filter(({ key }) => trusted?.has(key) ?? true);
  const before = receipts.filter(({ seq }) => !fault || seq < fault.seq);
  const receipted = checkReceipts(before, (seq) => events[seq - 1]?.hash, restoresOf(events, known));
  if (fault) throw fault;

  const key = sealerOf(last, line);
  if (key !== (carried.at(-1)?.new ?? key)) throw new Fault("seal", last.seq);
  const hostKeys = trusted ?? linkedKeys(key, known);
  if (!hostKeys.has(key) || receipts.some(({ key }) => !hostKeys.has(key))) throw new Fault("sealer", last.seq);
  const holds = (type: string) => events.some((event) => event.type === type);
  const chance = Boolean(events[0]?.data.commitment) || holds("shuffled");
  if (!unknown && !holds("ended")) throw new Fault("unended", last.seq);
  if (!unknown && chance && !holds("revealed")) throw new Fault("secret", last.seq);

  const shuffles = chance && !unknown ? events.filter(({ type }) => type === "shuffled").length : null;
  const acts = scan.acts.map((act) => ({ ...act, receipted: receipted.met.has(act.seq) }));
  return { ...receipted, events, key, hostKeys, shuffles, acts, unknown };
}

class RecordScan {
  /** Those before the first fault. */
  readonly events: RecordEvent[] = [];
  readonly acts: Omit<Act, "receipted">[] = [];
  /** The successions of its `rekeyed` events. */
  readonly carried: Fields[] = [];
  fault: Fault | undefined;
  unknown: Unknown | undefined;
  secret: unknown;
  private readonly hashes = new Set<unknown>();
  private readonly moves = new Map<unknown, number>();
  private readonly holders = new Map<unknown, { player: string; name: string }>();

  constructor(private readonly installed: string[]) {}

  add(line: Fields): void {
    // Even past a fault: a stacked deck is named where it was dealt, which may be earlier.
    if (line.type === "revealed") this.secret ??= Object(line.data).secret;
    if (this.fault) return;
    try {
      const event = nextEvent(this.events.at(-1), line);
      this.follow(event);
      this.events.push(event);
      this.hashes.add(event.hash);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.fault = error;
    }
  }

  private follow(event: RecordEvent): void {
    const { match, seq, type, data } = event;
    const key = signerOf(event, this.hashes);
    this.unknown ??= unknownInRecord(event, this.installed);
    if (type === "rekeyed") {
      if (!isValidSuccession(data) || data.old !== (this.carried.at(-1)?.new ?? data.old))
        throw new Fault("succession", seq);
      this.carried.push(data);
    }
    if (!this.unknown) this.checkCommitment(event);
    if (type === "seated" || type === "reassigned")
      this.holders.set(data.seat, { player: String(data.player), name: String(data.name) });
    const { seat } = data;
    const played = (type === "acted" || type === "resigned") && (data.by ?? "player") === "player";
    const move = (this.moves.get(seat) ?? 0) + Number(played && type === "acted");
    this.moves.set(seat, move);
    const holder = this.holders.get(seat);
    if (holder && (played || type === "seated")) this.acts.push({ match, seq, seat, ...holder, key, type, move });
  }

  private checkCommitment({ seq, type, data }: RecordEvent): void {
    const promised = this.events[0]?.data.commitment ?? null;
    const misled = type === "seated" && (data.commitment ?? null) !== promised;
    if (misled || (type === "revealed" && !matchesCommitment(data.secret, promised))) throw new Fault("secret", seq);
  }
}

function stackedIn(events: RecordEvent[], secret: unknown, unknown: Unknown | undefined): Fault | undefined {
  if (!matchesCommitment(secret, events[0]?.data.commitment)) return undefined;
  const all = (type: string) => events.filter((event) => event.type === type && event.seq < (unknown?.seq ?? Infinity));
  const bySeat = all("seated").sort((a, b) => Number(a.data.seat) - Number(b.data.seat));
  const nonces = bySeat.map((event) => event.data.nonce);
  const stacked = all("shuffled").find(
    ({ match, data: { cards } }, number) =>
      !Array.isArray(cards) || canonical(shuffled(secret, match, nonces, number, cards)) !== canonical(cards),
  );
  return stacked && new Fault("stacked", stacked.seq);
}
