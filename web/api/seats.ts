import { checkReceipt } from "../features/verification/checkReceipt";
import { getPreference, setPreference } from "../preferences";
import type { Frame } from "./derived";
import { randomText, requestWithRetry } from "./request";
import { me } from "./session";

export const savedLook = (of: "seat" | "table", game: string): string | null => getPreference(`look.${of}.${game}`);

/** The same in every tab, since two may sit down at once and each must find its nonce in the answer. */
function nonceFor(match: string, commitment: string | null): string {
  const table = `${match} ${commitment} `;
  const drawn = (getPreference("nonces") ?? "").split("\n");
  const earlier = drawn.find((line) => line.startsWith(table));
  if (earlier) return earlier.slice(table.length);
  const nonce = randomText();
  setPreference("nonces", [...drawn.slice(-9), table + nonce].join("\n"));
  return nonce;
}

export async function sitDown(match: string, seat?: number): Promise<void> {
  // A seat that is not taken is forfeited, so it is taken unsigned if the curve's code cannot be fetched.
  const loading = import("../features/verification/signing").catch(() => null);
  const [table, signing] = await Promise.all([requestWithRetry<Frame>("GET", `matches/${match}`), loading]);
  // The nonce is drawn only after the commitment is seen, so the host cannot fit its secret to it.
  const nonce = nonceFor(match, table.commitment);
  const player = me.get()?.id;
  const signed = player ? signing?.signed(player, `fairtable-sit-1 ${match} ${player} ${nonce}`) : undefined;
  const wanted = { nonce, ...signed, commitment: table.commitment, seat, look: savedLook("seat", table.game) };
  const answer = await requestWithRetry("POST", `matches/${match}/seats`, wanted);
  // Whoever already has a seat is answered with the event that gave it, and so with an earlier nonce.
  const sent = {
    commitment: table.commitment,
    ...(seat !== undefined && { seat }),
    ...(table.you === null && { nonce, ...signed }),
  };
  await checkReceipt(answer, match, "seated", sent);
}
