// Hashes and signatures as docs/reference/record.md gives them. Not WebCrypto: a page served over plain HTTP has none.

import { Point } from "@noble/ed25519";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Receipt, RecordEvent } from "../../api";
import { isHex, isReceipt } from "./receiptStore";

const MOST_FORSAKEN = 50;

export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether a record may hold it: its keys are ASCII, its numbers are integers and its texts are Unicode. */
function isCanonical(value: unknown): boolean {
  if (typeof value === "number") return Number.isSafeInteger(value);
  if (typeof value === "string") return !/\p{Surrogate}/u.test(value);
  if (typeof value !== "object" || value === null) return true;
  return Object.entries(value).every(([name, inner]) => !/\P{ASCII}/u.test(name) && isCanonical(inner));
}

export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`).join(",")}}`;
}

/** Whether it is an event with the hash that it claims. */
export function isValidEvent(line: unknown): line is RecordEvent {
  if (!isObject(line)) return false;
  const { hash, ...hashed } = line;
  const shaped =
    isObject(line.data) &&
    [line.match, line.type].every((text) => typeof text === "string") &&
    [line.seq, line.at].every(Number.isSafeInteger) &&
    isHex(line.salt, 16);
  return shaped && isCanonical(line) && bytesToHex(sha256(utf8ToBytes(canonical(hashed)))) === hash;
}

export const isValidReceipt = (line: unknown): line is Receipt =>
  isReceipt(line) &&
  isValidSignature(`fairtable-receipt-1 ${line.match} ${line.seq} ${line.hash}`, line.key, line.signature);

export function isValidSeal(line: unknown): line is Receipt & { at: number } {
  const { at } = Object(line);
  if (!isReceipt(line) || !Number.isSafeInteger(at) || Object.keys(line).length !== 6) return false;
  return isValidSignature(`fairtable-seal-1 ${line.match} ${line.seq} ${line.hash} ${at}`, line.key, line.signature);
}

// Every record of a bundle is held against the same successions, and each costs two signatures.
const checkedSuccessions = new WeakMap<Fields, boolean>();

export function isValidSuccession(line: Fields): boolean {
  const valid = checkedSuccessions.get(line) ?? successionHolds(line);
  checkedSuccessions.set(line, valid);
  return valid;
}

function successionHolds(line: Fields): boolean {
  const text = `fairtable-succession-1 ${line.old} ${line.new} ${line.at}`;
  const declared = `fairtable-restore-1 ${line.old} ${line.new} ${line.at} ${line.since}`;
  if ("since" in line) {
    const { forsaken } = line;
    const plain = (link: unknown) => isObject(link) && !("since" in link) && isValidSuccession(link);
    const listed = Array.isArray(forsaken) && forsaken.length <= MOST_FORSAKEN && forsaken.every(plain);
    if (!listed || !Number.isSafeInteger(line.since) || !isValidSignature(declared, line.new, line.declaration))
      return false;
  }
  return (
    Number.isSafeInteger(line.at) &&
    line.old !== line.new &&
    isValidSignature(text, line.old, line.old_signature) &&
    isValidSignature(text, line.new, line.new_signature)
  );
}

/** With the changes of key that a restore says were lost. */
export const everyLink = (successions: Fields[]): Fields[] =>
  successions.flatMap((link) => [link, ...(Array.isArray(link.forsaken) ? link.forsaken.filter(isObject) : [])]);

/** The key, and all that are joined to it by successions that hold. */
export function linkedKeys(key: string, successions: Fields[]): Set<unknown> {
  const found = new Set<unknown>([key]);
  const links = everyLink(successions).filter(isValidSuccession);
  for (const relative of found) {
    for (const link of links) if (link.old === relative || link.new === relative) found.add(link.old).add(link.new);
  }
  return found;
}

/**
 * Accepts exactly what libsodium does, which the engine and the command use. The library's own `verify` accepts more:
 * it clears the cofactor and lets R be of small order, so one file could pass here and fail there.
 */
export function isValidSignature(text: string, key: unknown, signature: unknown): boolean {
  if (!isHex(key, 32) || !isHex(signature, 64)) return false;
  const [r, s] = [signature.slice(0, 64), signature.slice(64)];
  const k = littleEndian(sha512(concatBytes(hexToBytes(r + key), utf8ToBytes(text)))) % Point.CURVE().n;
  try {
    // These throw for a point or an S that is not in its one canonical form.
    const [A, R, SB] = [Point.fromHex(key), Point.fromHex(r), Point.BASE.multiplyUnsafe(littleEndian(hexToBytes(s)))];
    return !A.isSmallOrder() && !R.isSmallOrder() && R.add(A.multiplyUnsafe(k)).equals(SB);
  } catch {
    return false;
  }
}

const littleEndian = (bytes: Uint8Array): bigint => BigInt(`0x${bytesToHex(bytes.reverse())}`);
