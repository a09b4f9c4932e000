// Players' signatures, as docs/reference/record.md gives them, and what they say of each player.

import type { RecordEvent } from "../../api";
import { Fault } from "./chain";
import { isValidSignature } from "./signatures";

/** Something that a record puts down to a player: sitting down, a move or a resignation. */
export interface Act {
  match: string;
  seq: number;
  seat: unknown;
  player: string;
  name: string;
  /** Null if it is not signed. */
  key: string | null;
  type: string;
  /** How many moves its seat has made, with this one. */
  move: number;
  /** Whether the reader holds a receipt for it. */
  receipted: boolean;
}

export interface Signing {
  player: string;
  name: string;
  acts: Act[];
  /** In the order of their first use. */
  keys: string[];
  unsigned: Act[];
  /** Each act that has another key than the signed one before it. */
  changes: Act[];
}

export const isHouseBot = (player: string): boolean => /^b0{18}[0-9a-f]{2}$/.test(player);

/** The key that signed the event, or null if none did. `earlier` holds the hashes of the events before it. */
export function signerOf(event: RecordEvent, earlier: Set<unknown>): string | null {
  if (!["seated", "acted", "resigned"].includes(event.type)) return null;
  const { signer = null, signature = null } = event.data;
  const seen = event.type === "seated" ? null : (event.data.seen ?? null);
  if (signer !== null || signature !== null) {
    const text = signedText(event);
    if (text === null || !isValidSignature(text, signer, signature)) throw new Fault("signature", event.seq);
  }
  if (seen !== null && !earlier.has(seen)) throw new Fault("seen", event.seq);
  return signer as string | null;
}

/** The key that a log event gives for an entry, and whose it is. Null if it gives none. */
export function entryKeyOf({ match, seq, type, data }: RecordEvent): { player: string; key: string } | null {
  if (!["entered", "claimed", "signed_in", "key_added"].includes(type) || (data.signer ?? null) === null) return null;
  const [player, nonce] = [Object(data.by).player, data.nonce ?? ""];
  const whole = typeof player === "string" && typeof nonce === "string";
  if (!whole || !isValidSignature(`fairtable-key-1 ${match} ${player} ${nonce}`, data.signer, data.signature))
    throw new Fault("signature", seq);
  return { player, key: data.signer as string };
}

function signedText({ match, type, data }: RecordEvent): string | null {
  const { player, nonce, seat, step, seen } = data;
  const action = (data.sent ?? "") === "" ? data.action : data.sent;
  const are = (kind: "string" | "number", ...values: unknown[]) => values.every((value) => typeof value === kind);
  if (type === "seated") return are("string", player, nonce) ? `fairtable-sit-1 ${match} ${player} ${nonce}` : null;
  if (!are("number", seat) || !are("string", seen)) return null;
  if (type === "resigned") return `fairtable-resign-1 ${match} ${seat} ${seen}`;
  const whole = are("number", step) && are("string", action);
  return whole ? `fairtable-act-1 ${match} ${seat} ${step} ${seen} ${action}` : null;
}

/** One for each player, in the order of their first acts. */
export function signingIn(acts: Act[]): Signing[] {
  const found = new Map<string, Signing>();
  const latest = new Map<string, string>();
  for (const act of acts) {
    const { player, name, key } = act;
    const signing = found.get(player) ?? { player, name, acts: [], keys: [], unsigned: [], changes: [] };
    found.set(player, signing);
    signing.acts.push(act);
    if (key === null) signing.unsigned.push(act);
    else if (key !== latest.get(player)) {
      if (latest.has(player)) signing.changes.push(act);
      signing.keys = [...new Set(signing.keys).add(key)];
      latest.set(player, key);
    }
  }
  return [...found.values()];
}

/** A player who used a key of the reader's, and the moves in their name that no such key signed. */
export interface Own {
  name: string;
  moves: number;
  others: Act[];
}

/** The reader's keys are those of `keysOf`, and those of the acts for which they hold receipts. */
export function ownIn(acts: Act[], keysOf: (player: string) => string[], entryKeys?: Map<string, string[]>): Own[] {
  const receipted = acts.flatMap(({ receipted, key }) => (receipted && key ? [key] : []));
  const keys = new Set([...receipted, ...[...new Set(acts.map(({ player }) => player))].flatMap(keysOf)]);
  const isOwn = (key: string | null) => key !== null && keys.has(key);
  const players = new Set(acts.filter(({ key }) => isOwn(key)).map(({ player }) => player));
  for (const [player, entered] of entryKeys ?? []) if (entered.some(isOwn)) players.add(player);
  const found = new Map<string, Own>();
  // A seat stays the reader's, or a host could pass it to someone else and resign there.
  const seats = new Map<string, Own>();
  for (const act of acts) {
    const { match, seat, player, name } = act;
    if (players.has(player) && !found.has(player)) found.set(player, { name, moves: 0, others: [] });
    const own = found.get(player) ?? seats.get(`${match} ${seat}`);
    if (!own) continue;
    seats.set(`${match} ${seat}`, own);
    if (act.type === "seated") continue;
    own.moves++;
    if (!isOwn(act.key)) own.others.push(act);
  }
  return [...found.values()];
}
