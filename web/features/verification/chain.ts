// What a match record and a tournament's log have in common: a chain of hashed events, and a seal.

import type { RecordEvent } from "../../api";
import { type Fields, isValidEvent, isValidSeal } from "./signatures";

export type Flaw =
  | "changed"
  | "chain"
  | "succession"
  | "seal"
  | "sealer"
  | "unended"
  | "secret"
  | "stacked"
  | "signature"
  | "seen"
  | "receipt"
  | "frames"
  | "header"
  | "leftOut"
  | "stranger"
  | "cited"
  | "seed"
  | "seedSecret";

export class Fault extends Error {
  /** In a bundle, the match in whose record `seq` is. Without it, `seq` is the log's. */
  match?: string;
  /** The match whose record is left out. */
  detail?: string;

  constructor(
    readonly flaw: Flaw,
    readonly seq: number,
  ) {
    super(flaw);
  }
}

export const isEvent = (line: Fields | undefined): line is Fields => line !== undefined && "prev" in line;

/** The line, if it is the event that follows `before`. */
export function nextEvent(before: RecordEvent | undefined, line: unknown): RecordEvent {
  const seq = (before?.seq ?? 0) + 1;
  if (!isValidEvent(line)) throw new Fault("changed", seq);
  const follows = before
    ? line.prev === before.hash && line.match === before.match && line.at >= before.at
    : line.prev === "0".repeat(64) && line.type === "created";
  if (!follows || line.seq !== seq) throw new Fault("chain", seq);
  return line;
}

/** The key with which the line seals the chain that ends in `last`. */
export function sealerOf(last: RecordEvent, line: unknown): string {
  const sealed = isValidSeal(line) && line.match === last.match && line.seq === last.seq && line.hash === last.hash;
  if (!sealed || line.at < last.at) throw new Fault("seal", last.seq);
  return line.key;
}
