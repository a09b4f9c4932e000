// Holds each pairing's seed to the secret that is revealed later, as docs/reference/bundle.md gives it.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { RecordEvent } from "../../api";
import { Fault } from "./chain";
import { matchesCommitment } from "./shuffle";
import { canonical } from "./signatures";

const MOST_SECRETS = 256;
const WITH_NONCE = ["claimed", "signed_in", "key_added"];

/** Takes a log's events in order. */
export class PairingSeeds {
  private readonly nonces: unknown[] = [];
  /** By round: its first draft, how many it has had, and whether its seed has been held to a secret. */
  private readonly rounds = new Map<unknown, { seed: unknown; seq: number; drafts: number; checked: boolean }>();
  private first: unknown = null;
  /** To the secret that is in force. Each secret that is revealed is the commitment to the next. */
  private commitment: unknown = null;
  private started = false;
  private revealed = 0;

  /** Of pairings. With no nonce, the host could have tried secrets until it liked the seeds. */
  get count(): { proved: number; unproved: number } {
    const count = { proved: 0, unproved: 0 };
    for (const { drafts, checked } of this.rounds.values())
      count[checked && this.nonces.length ? "proved" : "unproved"] += drafts;
    return count;
  }

  follow(event: RecordEvent): void {
    const { seq, type, data } = event;
    if (seq === 1) this.first = this.commitment = data.commitment ?? null;
    else if (type === "started") this.started = true;
    else if (type === "paired") this.paired(event);
    else if (WITH_NONCE.includes(type) || (type === "entered" && data.player)) {
      const shown = data.commitment ?? null;
      if ((data.nonce || shown !== null) && shown !== this.first) throw new Fault("seedSecret", seq);
      if (data.nonce && !this.started) this.nonces.push(data.nonce);
    } else if (this.commitment && (type === "finished" || (type === "cancelled" && data.secret))) this.reveal(event);
  }

  private paired({ seq, data }: RecordEvent): void {
    const round = this.rounds.get(data.round) ?? { seed: data.seed, seq, drafts: 0, checked: false };
    if (this.first && round.seed !== data.seed) throw new Fault("seed", seq);
    this.rounds.set(data.round, { ...round, drafts: round.drafts + 1 });
  }

  private reveal({ match, seq, data: { secret } }: RecordEvent): void {
    if (!matchesCommitment(secret, this.commitment)) throw new Fault("seedSecret", seq);
    const key = hmac(sha256, hexToBytes(secret), utf8ToBytes(canonical([match, this.nonces])));
    for (const [number, round] of this.rounds) {
      if (!round.checked && round.seed !== seedOf(key, number)) throw new Fault("seed", round.seq);
      round.checked = true;
    }
    this.commitment = ++this.revealed < MOST_SECRETS ? secret : null;
  }
}

const seedOf = (key: Uint8Array, round: unknown): number =>
  hmac(sha256, key, utf8ToBytes(`round ${round}`))
    .slice(0, 6)
    .reduce((seed, byte) => seed * 256 + byte, 0);
