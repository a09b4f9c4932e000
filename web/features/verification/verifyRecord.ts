// What a device can check of a record without the rules: its chain, seal, shuffles, receipts and frames.

import type { Frame, HostKeys, RecordEvent, Replay } from "../../api";
import { parseRecord } from "./parseRecord";
import { receiptsOf } from "./receiptStore";
import { lostIn, restoresOf } from "./restores";
import { matchesCommitment, shuffled } from "./shuffle";
import {
  canonical,
  isObject,
  isValidEvent,
  isValidReceipt,
  isValidSeal,
  isValidSuccession,
  linkedKeys,
} from "./signatures";

export type Flaw =
  "changed" | "chain" | "succession" | "seal" | "unended" | "secret" | "stacked" | "receipt" | "frames";

export class Fault extends Error {
  constructor(
    readonly flaw: Flaw,
    readonly seq: number,
  ) {
    super(flaw);
  }
}

export interface Checked {
  events: number;
  /** Null in a game with no chance. */
  shuffles: number | null;
  receipts: number;
  /** Each restore that touched the match: when its backup was made, and the lines of the receipts that it lost. */
  restores: { since: number; lost: number[] }[];
  /** The lines at which the host passed a seat to another player. */
  reassigned: number[];
  /** Whether a player is drawn under another name than the one that was signed. */
  renamed: boolean;
  key: string;
  /** Whether this server names the key as its own. Null if it could not be asked. */
  ours: boolean | null;
}

export type Outcome = { checked: Checked; fault?: undefined } | { checked?: undefined; fault: Fault };

/** `match` is the one that the viewer asked for, if they did not bring the file. */
export async function verifyRecord(
  record: Uint8Array,
  replay: Replay,
  host: HostKeys | null,
  match?: string,
): Promise<Outcome> {
  try {
    const lines = parseRecord(record);
    const ending = lines.at(-1);
    const seal = isObject(ending) && "prev" in ending ? null : lines.pop();
    const events = chainOf(lines);
    const last = events.at(-1);
    if (!last || (match && last.match !== match)) throw new Fault("frames", 1);
    const carried = events.filter((event) => event.type === "rekeyed").map((event) => event.data);
    const sealed = isValidSeal(seal) && seal.match === last.match && seal.seq === last.seq && seal.hash === last.hash;
    if (!sealed || seal.at < last.at || seal.key !== (carried.at(-1)?.new ?? seal.key))
      throw new Fault("seal", last.seq);
    if (!events.some((event) => event.type === "ended")) throw new Fault("unended", last.seq);
    const shuffles = checkShuffles(events, last);

    const known = [...carried, ...(host?.successions ?? [])];
    const [signers, declared] = [linkedKeys(seal.key, known), restoresOf(events, known)];
    const receipts = receiptsOf(last.match).filter(isValidReceipt);
    const unmet = receipts.filter(({ seq, hash, key }) => events[seq - 1]?.hash !== hash || !signers.has(key));
    const denied = unmet.find((receipt) => !lostIn(declared, receipt));
    if (denied) throw new Fault("receipt", denied.seq);
    const renamedAt = checkFrames(events, replay);
    // The host draws its own matches with the players' present names, but a file as it was signed.
    if (renamedAt && !match) throw new Fault("frames", renamedAt);
    const ours = host && signers.has(host.key);
    const restores = declared.flatMap((restore) => {
      const lost = unmet.filter((receipt) => lostIn(declared, receipt) === restore).map(({ seq }) => seq);
      return restore.kept || lost.length ? [{ since: restore.since, lost }] : [];
    });
    const met = receipts.length - unmet.length;
    const reassigned = events.filter(({ type }) => type === "reassigned").map(({ seq }) => seq);
    const renamed = renamedAt !== null;
    return {
      checked: { events: events.length, shuffles, receipts: met, restores, reassigned, renamed, key: seal.key, ours },
    };
  } catch (fault) {
    if (fault instanceof Fault) return { fault };
    throw fault;
  }
}

function chainOf(lines: unknown[]): RecordEvent[] {
  const events: RecordEvent[] = [];
  let heir: unknown;
  for (const line of lines) {
    const [before, seq] = [events.at(-1), events.length + 1];
    if (!isValidEvent(line)) throw new Fault("changed", seq);
    const follows = before
      ? line.prev === before.hash && line.match === before.match && line.at >= before.at
      : line.prev === "0".repeat(64) && line.type === "created";
    if (!follows || line.seq !== seq) throw new Fault("chain", seq);
    if (line.type === "rekeyed") {
      if (!isValidSuccession(line.data) || line.data.old !== (heir ?? line.data.old))
        throw new Fault("succession", seq);
      heir = line.data.new;
    }
    events.push(line);
  }
  return events;
}

function checkShuffles(events: RecordEvent[], last: RecordEvent): number | null {
  const all = (type: string) => events.filter((event) => event.type === type);
  const [commitment, deals, revealed] = [events[0]?.data.commitment, all("shuffled"), all("revealed")[0]];
  if (!commitment && !deals.length) return null;
  const misled = all("seated").find((event) => event.data.commitment !== commitment);
  const secret = revealed?.data.secret;
  if (misled || !matchesCommitment(secret, commitment)) throw new Fault("secret", (misled ?? revealed ?? last).seq);
  const bySeat = all("seated").sort((a, b) => Number(a.data.seat) - Number(b.data.seat));
  const nonces = bySeat.map((event) => event.data.nonce);
  for (const [number, { seq, data }] of deals.entries()) {
    const due = Array.isArray(data.cards) && shuffled(secret, last.match, nonces, number, data.cards);
    if (!due || canonical(due) !== canonical(data.cards)) throw new Fault("stacked", seq);
  }
  return deals.length;
}

/** Gives the first line that is drawn with another name than the signed one, if there is any. */
function checkFrames(events: RecordEvent[], { frames, fault }: Replay): number | null {
  const players: Signed[] = [];
  let renamedAt: number | null = null;
  let places: unknown = null;
  // The server draws an unsound record only up to its fault, and the page says so.
  for (const [place, event] of (fault ? events.slice(0, frames.length) : events).entries()) {
    const { type, data } = event;
    const decisive = type === "ruled" && ["result", "annul", "replay"].includes(String(data.kind));
    if (type === "seated" || (type === "reassigned" && players[Number(data.seat)]))
      players[Number(data.seat)] = { id: data.player, name: data.name };
    if (type === "ended" || (decisive && frames[place - 1]?.reason)) places = data.places ?? null;
    if (!shows(frames[place], event, players, places)) throw new Fault("frames", event.seq);
    if (frames[place]?.players.some((player, seat) => player?.name !== players[seat]?.name)) renamedAt ??= event.seq;
  }
  if (frames.length > events.length) throw new Fault("frames", events.length + 1);
  return renamedAt;
}

type Signed = { id: unknown; name: unknown };

const shows = (frame: Frame | undefined, event: RecordEvent, players: Signed[], places: unknown): boolean =>
  frame !== undefined &&
  canonical([
    frame.id,
    frame.seq,
    Object(frame).hash,
    frame.at,
    frame.cause,
    frame.places,
    frame.players.map((player) => player?.id ?? null),
  ]) ===
    canonical([
      event.match,
      event.seq,
      event.hash,
      event.at,
      event.type,
      places,
      frame.players.map((_, seat) => players[seat]?.id ?? null),
    ]);
