// The receipts kept on this device: a player's proof against a rewritten record.

import type { Receipt } from "../../api";

// About 1.6 million characters in all. A receipt pins every event before it, so the oldest can be spared.
const MOST_MATCHES = 50;
const MOST_EACH = 100;
const STORAGE_KEY = "fairtable.receipts";

const forThisVisit = new Map<string, Receipt[]>();
const listeners = new Set<() => void>();

export const isHex = (text: unknown, bytes: number): text is string =>
  typeof text === "string" && text.length === 2 * bytes && /^[0-9a-f]*$/.test(text);

export function isReceipt(value: unknown): value is Receipt {
  const { match, seq, hash, key, signature } = Object(value);
  const signed = isHex(hash, 32) && isHex(key, 32) && isHex(signature, 64);
  return signed && typeof match === "string" && Number.isSafeInteger(seq);
}

export function saveReceipt({ match, seq, hash, key, signature }: Receipt): void {
  const receipts = inOrder([...receiptsOf(match), { match, seq, hash, key, signature }]);
  forThisVisit.delete(match);
  forThisVisit.set(match, receipts);
  for (const old of [...forThisVisit.keys()].slice(0, -MOST_MATCHES)) forThisVisit.delete(old);
  try {
    const matches = [...stored(STORAGE_KEY).filter((other) => other !== match), match];
    for (const old of matches.slice(0, -MOST_MATCHES)) localStorage.removeItem(`${STORAGE_KEY}.${old}`);
    localStorage.setItem(STORAGE_KEY, JSON.stringify(matches.slice(-MOST_MATCHES)));
    localStorage.setItem(`${STORAGE_KEY}.${match}`, JSON.stringify(receipts));
  } catch {
    // They are still kept for this visit.
  }
  for (const listener of listeners) listener();
}

/** Whether closing the page would lose any. */
export const onlyInMemory = (match: string): boolean =>
  JSON.stringify(receiptsOf(match)) !== JSON.stringify(inOrder(storedReceipts(match)));

export function onReceiptSaved(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Oldest first. Storage is read every time, because another tab may have added to it. */
export const receiptsOf = (match: string): Receipt[] =>
  inOrder([...storedReceipts(match), ...(forThisVisit.get(match) ?? [])]);

const storedReceipts = (match: string): Receipt[] => stored(`${STORAGE_KEY}.${match}`).filter(isReceipt);

function inOrder(receipts: Receipt[]): Receipt[] {
  const distinct = new Map(receipts.map((receipt) => [receipt.signature, receipt]));
  return [...distinct.values()].sort((a, b) => a.seq - b.seq).slice(-MOST_EACH);
}

function stored(name: string): unknown[] {
  try {
    const list: unknown = JSON.parse(localStorage.getItem(name) ?? "[]");
    return Array.isArray(list) ? list : [];
  } catch {
    return [];
  }
}
