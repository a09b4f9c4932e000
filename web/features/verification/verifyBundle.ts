// What a device can check of a bundle: its log's chain, seal and seeds, every record, and that the two agree.

import type { RecordEvent } from "../../api";
import { Fault, isEvent, nextEvent, sealerOf } from "./chain";
import { checkHost, checkReceipts, type Held, type Receipted } from "./heldProof";
import { LOG_VERSIONS, type Unknown, unknownInLog } from "./known";
import { PairingSeeds } from "./pairingSeeds";
import { type Act, entryKeyOf } from "./playerSignatures";
import { type LineReader, Unreadable } from "./readLines";
import { restoresOfLog } from "./restores";
import { type Fields, isValidSuccession, linkedKeys } from "./signatures";
import { type CheckedRecord, verifyRecord } from "./verifyRecord";

const MOST_SUCCESSIONS = 1000;
const CITING = ["table_opened", "table_replaced", "table_closed", "seat_reassigned", "result", "time_missed", "ruled"];
const WITH_NEXT = ["table_replaced", "replay_opened", "forfeited", "board_reopened", "table_closed", "table_called"];

/** A match's record, by its place in the file. */
export interface BundledGame {
  id: string;
  round: number | null;
  names: string[];
  first: number;
  last: number;
}

export interface CheckedBundle {
  key: string;
  hostKeys: Set<unknown>;
  events: number;
  shuffles: number;
  receipts: number;
  restores: Receipted["restores"];
  /** In the order in which the log names their matches. */
  acts: Act[];
  /** By player: the keys that the log has for their entry. */
  entryKeys: Map<string, string[]>;
  seeds: { proved: number; unproved: number };
  enteredResults: number;
  unknown: Unknown | undefined;
}

/** What has been read so far. It outlasts a fault, so that the reader can look at the game that has it. */
export interface Contents {
  name: string;
  games: BundledGame[];
  /** Those that the reader held, and the file's own. */
  successions: Fields[];
}

export async function verifyBundle(
  header: Fields,
  lines: LineReader,
  given: Held,
  contents: Contents,
): Promise<CheckedBundle> {
  if (!Number.isSafeInteger(header.bundle)) throw new Unreadable("newer", lines.number);
  if (Object.keys(header).some((name) => name !== "bundle" && name !== "tournament")) throw new Fault("header", 1);
  const { successions } = contents;
  let line = await lines.next();
  for (let count = 1; line && !isEvent(line); line = await lines.next()) {
    if (count++ > MOST_SUCCESSIONS) throw new Unreadable("events", lines.number);
    if (!isValidSuccession(line)) throw new Fault("succession", 1);
    successions.push(line);
  }

  const log = new LogScan(nextEvent(undefined, line), given.installed);
  contents.name = String(Object(log.created.data.terms).name ?? "");
  if (log.created.match !== header.tournament) throw new Fault("header", 1);
  for (line = await lines.next(); isEvent(line); line = await lines.next()) log.add(line);
  const key = sealerOf(log.last, line);
  const hostKeys = linkedKeys(key, successions);
  const { met, restores } = checkReceipts(
    given.receiptsOf(log.created.match).filter(({ key }) => hostKeys.has(key)),
    (seq) => log.hashes[seq - 1],
    restoresOfLog(log.created, successions),
  );
  log.close(header.bundle);

  const { entryKeys, enteredResults, unknown } = log;
  const sums = { events: log.last.seq, shuffles: 0, receipts: met.size, restores, unknown };
  const held = { ...given, successions };
  const acts = new Map<unknown, Act[]>([...log.named.keys()].map((id) => [id, []]));
  const found = new Set<string>();
  for (line = await lines.next(); line; line = await lines.next()) {
    const game: BundledGame = { id: String(line.match), round: null, names: [], first: lines.number, last: 0 };
    try {
      // An event that is not known here may have named it.
      if (found.has(game.id) || !(log.named.has(game.id) || log.unknown)) throw new Fault("stranger", 1);
      found.add(game.id);
      contents.games.push(game);
      const record = await verifyRecord(line, lines, held, key);
      Object.assign(game, describe(record));
      log.checkRecord(game.id, record.events);
      acts.set(game.id, record.acts);
      sums.events += record.events.length;
      sums.shuffles += record.shuffles ?? 0;
      sums.receipts += record.met.size;
      for (const restore of record.restores) {
        const same = restores.find(({ since }) => since === restore.since);
        if (same) same.lost.push(...restore.lost);
        else restores.push(restore);
      }
      sums.unknown ??= record.unknown && { ...record.unknown, match: game.id };
    } catch (error) {
      if (error instanceof Fault) error.match = game.id;
      throw error;
    } finally {
      game.last = lines.number;
    }
  }
  for (const [id, seq] of log.unknown ? [] : log.named)
    if (!found.has(id)) throw Object.assign(new Fault("leftOut", seq), { detail: id });
  checkHost(given, hostKeys, sums.receipts, log.last.seq);
  return { ...sums, key, hostKeys, acts: [...acts.values()].flat(), entryKeys, seeds: log.seeds.count, enteredResults };
}

function describe({ events }: CheckedRecord): Pick<BundledGame, "round" | "names"> {
  const round = events[0]?.data.round;
  const seated = events.filter(({ type }) => type === "seated").map(({ data }) => data);
  const names = seated.sort((a, b) => Number(a.seat) - Number(b.seat)).map(({ name }) => String(name));
  return { round: typeof round === "number" ? round : null, names };
}

class LogScan {
  last: RecordEvent;
  readonly hashes: string[] = [];
  /** Each match, with the `seq` that brought it in. */
  readonly named = new Map<string, number>();
  readonly entryKeys = new Map<string, string[]>();
  readonly seeds = new PairingSeeds();
  enteredResults = 0;
  unknown: Unknown | undefined;
  private readonly cited = new Map<unknown, { seq: unknown; hash: unknown }[]>();
  private version: unknown = 1;
  private over = false;

  constructor(
    readonly created: RecordEvent,
    private readonly installed: string[],
  ) {
    this.last = created;
    this.follow(created);
  }

  add(line: Fields): void {
    this.last = nextEvent(this.last, line);
    this.follow(this.last);
  }

  close(version: unknown): void {
    if (this.unknown) return;
    if (!LOG_VERSIONS.includes(Number(version))) throw new Unreadable("newer");
    if (!this.over) throw new Fault("unended", this.last.seq);
    if (version !== this.version) throw new Fault("header", 1);
  }

  /** The record must be of this tournament, and hold each event that the log cites. */
  checkRecord(id: string, events: RecordEvent[]): void {
    if (events[0]?.data.tournament !== this.created.match) throw new Fault("stranger", 1);
    const wrong = this.cited.get(id)?.filter(({ seq, hash }) => events[Number(seq) - 1]?.hash !== hash) ?? [];
    if (wrong.length) throw new Fault("cited", wrong.map(({ seq }) => Number(seq) || 1).sort((a, b) => a - b)[0] ?? 1);
  }

  private follow(event: RecordEvent): void {
    const { seq, type, data } = event;
    this.hashes.push(event.hash);
    this.unknown ??= unknownInLog(event, this.installed);
    if (!this.unknown) this.seeds.follow(event);
    const brought = type === "published" ? data.matches : WITH_NEXT.includes(type) ? [data.next] : [];
    for (const id of Array.isArray(brought) ? brought : []) if (typeof id === "string") this.named.set(id, seq);
    if (CITING.includes(type)) {
      const citations = this.cited.get(data.match) ?? [];
      citations.push({ seq: data.seq, hash: data.hash });
      this.cited.set(data.match, citations);
    }
    const entry = entryKeyOf(event);
    if (entry) this.entryKeys.set(entry.player, [...(this.entryKeys.get(entry.player) ?? []), entry.key]);
    if (type === "created" || type === "upgraded") this.version = data.rules_version ?? 1;
    if (type === "result_entered") this.enteredResults++;
    if (["finished", "cancelled"].includes(type)) this.over = true;
    else if (["reopened", "unstarted", "paired", "published"].includes(type)) this.over = false;
  }
}
