// What a declared restore can account for, as docs/reference/record.md gives it.

import type { Receipt, RecordEvent } from "../../api";
import { everyLink, type Fields, isValidSuccession, linkedKeys } from "./signatures";

export interface Restore {
  /** When the backup was made. */
  since: number;
  /** The last `seq` that it held: 0 if the match was opened afterwards. */
  kept: number;
  /** The keys whose receipts it may have lost. */
  superseded: Set<unknown>;
}

/** Oldest first. `events` are a chain that holds. */
export function restoresOf(events: RecordEvent[], known: Fields[]): Restore[] {
  const end = events.findIndex((event) => event.type === "ended");
  const before = known.filter((link) => "since" in link && Number(link.at) <= Number(events[0]?.at));
  const during = (end < 0 ? events : events.slice(0, end)).filter(
    (event) => event.type === "rekeyed" && "since" in event.data,
  );
  return [
    ...before.filter(isValidSuccession).map((link) => restore(link, 0, known)),
    ...during.map((event) => restore(event.data, event.seq - 1, known)),
  ];
}

/** A log does not say where a restore cut it, so any since its beginning may have lost a receipt. */
export const restoresOfLog = (created: RecordEvent, known: Fields[]): Restore[] =>
  known
    .filter((link) => "since" in link && Number(link.at) >= created.at && isValidSuccession(link))
    .map((link) => restore(link, 0, known));

export const lostIn = (restores: Restore[], receipt: Receipt): Restore | undefined =>
  restores.find(({ kept, superseded }) => receipt.seq > kept && superseded.has(receipt.key));

function restore(declared: Fields, kept: number, known: Fields[]): Restore {
  const links = everyLink(known).filter((link) => link.new !== declared.new);
  const others = links.map((link) => ({ ...link, forsaken: [] }));
  const superseded = linkedKeys(String(declared.old), others);
  for (const heir of linkedKeys(String(declared.new), others)) superseded.delete(heir);
  return { since: Number(declared.since), kept, superseded };
}
