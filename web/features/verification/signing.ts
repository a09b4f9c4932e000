// Signs for a player with this device's key. Not WebCrypto: a page served over plain HTTP has none.

import { getPublicKey, hashes, sign } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { addPublicKeys, secretOf } from "./deviceKey";

hashes.sha512 = sha512;

export function publicKeyOf(player: string): string {
  const key = bytesToHex(getPublicKey(hexToBytes(secretOf(player))));
  addPublicKeys(player, [key]);
  return key;
}

export function signed(player: string, text: string): { signer: string; signature: string } {
  return { signer: publicKeyOf(player), signature: bytesToHex(sign(utf8ToBytes(text), hexToBytes(secretOf(player)))) };
}

/** Shows a tournament that the key is the player's own. */
export const signedEntry = (tournament: string, player: string, nonce = "") =>
  signed(player, `fairtable-key-1 ${tournament} ${player} ${nonce}`);
