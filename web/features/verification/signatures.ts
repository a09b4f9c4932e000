// Hashes and signatures as docs/reference/record.md gives them. Not WebCrypto: a page served over plain HTTP has none.

import { hashes, verify } from "@noble/ed25519";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Receipt, RecordEvent } from "../../api";
import { isReceipt } from "./receiptStore";

hashes.sha512 = sha512;

export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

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
    isObject(line.data) && typeof line.match === "string" && [line.seq, line.at].every(Number.isSafeInteger);
  return shaped && bytesToHex(sha256(utf8ToBytes(canonical(hashed)))) === hash;
}

export const isValidReceipt = (line: unknown): line is Receipt =>
  isReceipt(line) &&
  isValidSignature(`fairtable-receipt-1 ${line.match} ${line.seq} ${line.hash}`, line.key, line.signature);

export function isValidSeal(line: unknown): line is Receipt & { at: number } {
  const { at } = Object(line);
  if (!isReceipt(line) || !Number.isSafeInteger(at) || Object.keys(line).length !== 6) return false;
  return isValidSignature(`fairtable-seal-1 ${line.match} ${line.seq} ${line.hash} ${at}`, line.key, line.signature);
}

export function isValidSuccession(line: Fields): boolean {
  const text = `fairtable-succession-1 ${line.old} ${line.new} ${line.at}`;
  const declared = `fairtable-restore-1 ${line.old} ${line.new} ${line.at} ${line.since}`;
  if ("since" in line && !isValidSignature(declared, line.new, line.declaration)) return false;
  return (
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

function isValidSignature(text: string, key: unknown, signature: unknown): boolean {
  try {
    return verify(hexToBytes(signature as string), utf8ToBytes(text), hexToBytes(key as string), { zip215: false });
  } catch {
    return false;
  }
}
