import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { canonical } from "./signatures";

export const matchesCommitment = (secret: unknown, commitment: unknown): secret is string =>
  typeof secret === "string" && /^[0-9a-f]{64}$/.test(secret) && bytesToHex(sha256(hexToBytes(secret))) === commitment;

/** The match's shuffle `number`, counted from 0, with the top card first. */
export function shuffled(
  secret: string,
  match: string,
  nonces: unknown[],
  number: number,
  cards: unknown[],
): unknown[] {
  const numbers = numbersFrom(hmac(sha256, hexToBytes(secret), utf8ToBytes(canonical([match, nonces]))), number);
  const pile = [...cards].sort();
  for (let i = pile.length - 1; i > 0; i--) {
    let drawn = numbers.next().value;
    while (drawn >= 2 ** 32 - (2 ** 32 % (i + 1))) drawn = numbers.next().value;
    const j = drawn % (i + 1);
    [pile[i], pile[j]] = [pile[j], pile[i]];
  }
  return pile;
}

function* numbersFrom(key: Uint8Array, shuffle: number): Generator<number, never> {
  for (let block = 0; ; block++) {
    const bytes = hmac(sha256, key, utf8ToBytes(`${shuffle} ${block}`));
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    for (let place = 0; place < 32; place += 4) yield view.getUint32(place);
  }
}
