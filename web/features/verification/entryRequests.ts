// Entering a tournament: this device's key and nonce go into its log, and the receipt is kept.

import { useEffect } from "preact/hooks";
import { type Entered, type EntryReceipt, type Frame, me, Problem, request, type Tournament } from "../../api";
import { createStore } from "../../store";
import { checkReceipt } from "./checkReceipt";
import { receiptsOf, saveReceipt } from "./receiptStore";
import { sharedValue } from "./sharedValue";
import type { Fields } from "./signatures";

const MOST_REMEMBERED = 50;
const ENTRY_TYPES = ["entered", "claimed", "key_added"];

/** By player, the tournaments that need not be told of this device's key again. */
const told = sharedValue<string[]>("entries", Array.isArray);

/** The tournament whose receipt did not hold. The entry stands all the same, so its form is gone by then. */
export const badEntryReceipt = createStore<string | null>(null);

export async function enter(tournament: Tournament, fields: Fields, show: (summary: Tournament) => void) {
  const { id, commitment } = tournament;
  const player = me.get()?.id ?? "";
  const sent: Fields = {};
  if (commitment) {
    const { signed, signedEntry } = await import("./signing");
    // The host cannot guess a signature, and a second tap makes the same one.
    const nonce = signed(player, `fairtable-entry-1 ${id} ${commitment}`).signature.slice(0, 32);
    Object.assign(sent, { commitment, nonce }, signedEntry(id, player, nonce));
  }
  const answer = await request<Entered>("POST", `tournaments/${id}/entrants`, { ...fields, ...sent });
  show(answer);
  // A repeat is answered with an earlier event. A first entry is owed its receipt while nothing is delayed.
  const repeat = Boolean(tournament.you?.entrant);
  if (answer.receipt || (answer.status === "entry" && !repeat))
    await keep(answer, id, player, repeat ? { signer: sent.signer } : sent);
}

/** Tells a game's tournament of this device's key, once. A player who entered on this device asks nothing. */
export function useEntryKey({ id, tournament, you, players, status, spectator_delay }: Frame): void {
  const player = status === "over" || status === "abandoned" ? undefined : players[you ?? -1]?.id;
  useEffect(() => {
    if (!tournament || !player) return;
    // The receipts that were saved longest ago are dropped first, and an arena has many games.
    for (const receipt of receiptsOf(tournament).slice(-1)) saveReceipt(receipt);
    // Play does not wait for it. If it fails, the next game asks again.
    if (!told.get(player)?.includes(tournament)) addKey(tournament, player, spectator_delay > 0).catch(() => {});
  }, [id, player]);
}

async function addKey(tournament: string, player: string, delayed: boolean) {
  const sent = (await import("./signing")).signedEntry(tournament, player);
  const answer = await request<EntryReceipt>("POST", `tournaments/${tournament}/entrants/me/keys`, sent);
  if (answer.receipt) await keep(answer, tournament, player, { signer: sent.signer });
  else if (!delayed) remember(tournament, player);
}

async function keep(answer: EntryReceipt, tournament: string, player: string, sent: Fields) {
  try {
    await checkReceipt(answer, tournament, ENTRY_TYPES.find((type) => type === answer.event?.type) ?? "", sent);
    remember(tournament, player);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "bad_receipt")) throw error;
    badEntryReceipt.set(tournament);
  }
}

function remember(tournament: string, player: string): void {
  told.set(player, [...new Set([...(told.get(player) ?? []), tournament])].slice(-MOST_REMEMBERED));
}
