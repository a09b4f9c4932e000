// Acting and resigning, signed as docs/reference/record.md gives it.

import { type Frame, Problem, randomText, request, requestWithRetry } from "../../api";
import { checkReceipt } from "./checkReceipt";
import type { Fields } from "./signatures";
import { signed } from "./signing";

// Long enough to ride out a restart. The step and the key make a late or repeated action harmless.
const TRIES = 200;

const holderOf = ({ players, you }: Frame): string => players[you ?? -1]?.id ?? "";

/** Resolves once the move is stored. The move stands whatever its receipt is worth, so the board need not wait for `checked`. */
export async function sendAction(frame: Frame, action: string): Promise<{ checked: Promise<void> }> {
  const { id, step, you } = frame;
  const fields = { step, action, key: randomText() };
  const text = (seen: string) => `fairtable-act-1 ${id} ${you} ${step} ${seen} ${action}`;
  const { answer, sent } = await send(frame, "actions", fields, text, TRIES);
  return { checked: checkReceipt(answer, id, "acted", { ...sent, seat: you, by: "player" }) };
}

export async function sendResignation(frame: Frame): Promise<void> {
  const { id, you } = frame;
  const { answer, sent } = await send(frame, "resign", {}, (seen) => `fairtable-resign-1 ${id} ${you} ${seen}`);
  // Another tab or device may have resigned first, and then its event is the answer.
  const { signature } = Object(Object(answer).event?.data);
  const earlier = signature !== undefined && signature !== sent.signature;
  await checkReceipt(answer, id, "resigned", { ...(earlier ? {} : sent), seat: you, by: "player" });
}

/** Each try sends the same bytes, unless a restore has lost the event that they name as `seen`. */
async function send(frame: Frame, route: string, fields: Fields, text: (seen: string) => string, tries?: number) {
  async function after(seen: string) {
    const sent: Fields = { ...fields, ...signed(holderOf(frame), text(seen)), seen };
    return { answer: await requestWithRetry("POST", `matches/${frame.id}/${route}`, sent, tries), sent };
  }
  try {
    return await after(frame.hash);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "stale")) throw error;
    const now = await request<Frame>("GET", `matches/${frame.id}`);
    // A signature vouches for the position, so it is made again only for the one that the player saw.
    const same = now.step === frame.step && JSON.stringify(now.view) === JSON.stringify(frame.view);
    if (!same || now.hash === frame.hash) throw error;
    return await after(now.hash);
  }
}
