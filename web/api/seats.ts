import { checkReceipt } from "../features/verification/checkReceipt";
import { getPreference, setPreference } from "../preferences";
import type { Frame } from "./derived";
import { randomText, requestWithRetry } from "./request";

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
  const table = await requestWithRetry<Frame>("GET", `matches/${match}`);
  // The nonce is drawn only after the commitment is seen, so the host cannot fit its secret to it.
  const nonce = nonceFor(match, table.commitment);
  const wanted = { nonce, commitment: table.commitment, seat, look: savedLook("seat", table.game) };
  const answer = await requestWithRetry("POST", `matches/${match}/seats`, wanted);
  // Whoever already has a seat is answered with the event that gave it, and so with an earlier nonce.
  const sent = {
    commitment: table.commitment,
    ...(seat !== undefined && { seat }),
    ...(table.you === null && { nonce }),
  };
  await checkReceipt(answer, match, "seated", sent);
}
