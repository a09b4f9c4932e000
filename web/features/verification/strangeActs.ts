// What was done for a player's seat by a key that they have not called their own, or by none.

import type { Frame, SignerRun } from "../../api";
import { keyMadeAt, publicKeysOf } from "./deviceKey";
import type { HeldSeat } from "./heldSeats";

export interface StrangeAct {
  signer: string | null;
  seq: number;
  type: SignerRun["type"];
  move: number;
  /** The last event of the same run. */
  until: number;
  /** False if it may only mean that the player has come to this device from another. */
  pressing: boolean;
}

/** The one that matters most, of those that are not settled. */
export function strangeAct(runs: SignerRun[], frames: Frame[], held: HeldSeat): StrangeAct | undefined {
  const own = publicKeysOf(held.player);
  const isOwn = ({ signer }: SignerRun) => signer !== null && own.includes(signer);
  const acts = runs.flatMap((run, place): StrangeAct[] => {
    const { signer, last_seq: until } = run;
    // Games were played before there were signatures.
    const older = !signer && place === 0 && (frames[until - 1]?.at ?? Infinity) < keyMadeAt(held.player);
    if (isOwn(run) || older || (!signer && until <= (held.settled ?? 0))) return [];
    const resigned = run.last_type === "resigned";
    const pressing = runs.slice(0, place).some(isOwn) || (place > 0 && (!signer || run.type === "resigned"));
    const latest = resigned || (!signer && run.seq <= (held.settled ?? 0));
    const [seq, type, move] = latest ? [until, run.last_type, run.last_move] : [run.seq, run.type, run.move];
    return [{ signer, seq, type, move, until, pressing }];
  });
  const pressing = acts.filter((act) => act.pressing);
  return pressing.find(({ type }) => type === "resigned") ?? pressing[0] ?? acts[0];
}
