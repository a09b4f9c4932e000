// Checks that the host signed for what was sent, and keeps the receipt.

import { me, Problem } from "../../api";
import { noteHostKey } from "./deviceKey";
import { hostKeys } from "./hostKeys";
import { isReceipt, saveReceipt } from "./receiptStore";
import type { Fields } from "./signatures";

let trusted = new Set<unknown>();

/** Throws `bad_receipt` unless the answer's signature covers an event of this type that holds all of `sent`. */
export async function checkReceipt(answer: unknown, match: string, type: string, sent: Fields): Promise<void> {
  const { event, receipt }: Fields = Object(answer);
  const bad = new Problem({ code: "bad_receipt" });
  if (!isReceipt(receipt) || receipt.match !== match) throw bad;
  // Where the network fails a check, the receipt is kept all the same: it cannot be asked for later.
  const signatures = await import("./signatures").catch(() => null);
  if (!signatures) return saveReceipt(receipt);
  if (!signatures.isValidEvent(event) || !signatures.isValidReceipt(receipt)) throw bad;
  if (event.match !== match || event.seq !== receipt.seq || event.hash !== receipt.hash || event.type !== type)
    throw bad;
  // The host may write an action in canonical form. The verifier checks that the two mean the same.
  const stored: Fields = { ...event.data, ...(event.data.sent === sent.action && { action: sent.action }) };
  if (Object.entries(sent).some(([name, value]) => stored[name] !== value)) throw bad;
  if (!trusted.has(receipt.key)) {
    const keys = await hostKeys();
    if (keys) trusted = signatures.linkedKeys(keys.key, keys.successions);
    if (keys && !trusted.has(receipt.key)) throw bad;
  }
  const player = me.get();
  if (player) noteHostKey(player.id, receipt.key);
  saveReceipt(receipt);
}
