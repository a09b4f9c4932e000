import { useEffect, useState } from "preact/hooks";
import { type Frame, type Lockout, me, Problem, request } from "../../api";
import { addPublicKeys } from "./deviceKey";
import { changeSeat, type HeldSeat, heldSeat, holdSeat } from "./heldSeats";
import { publicKeyOf, signed } from "./signing";
import { type StrangeAct, strangeAct } from "./strangeActs";

const LOCKOUT_POLL = 5000;

export interface OwnSeat {
  held: HeldSeat;
  act: StrangeAct | undefined;
  /** This device played here, and then somebody else signed it out. */
  signedOut: boolean;
  /** If that was by an admin's reset. */
  lockout: Lockout | undefined;
  /** "That was me". */
  settle(act: StrangeAct): void;
  change(change: Partial<HeldSeat>): void;
}

/** Watches what is done in the player's name at a table. Null if this device has no seat there. */
export function useOwnSeat(frames: Frame[], frame: Frame): OwnSeat | null {
  const [, redraw] = useState({});
  const reader = me.use();
  const seated = frame.you !== null && reader && frame.players[frame.you]?.id === reader.id;
  useEffect(() => {
    if (!seated || frame.you === null) return;
    const { id: match, game, you: seat, seq } = frame;
    const player = reader.id;
    // Deriving the key also readies the curve's tables, so the first move does not wait for them.
    publicKeyOf(player);
    holdSeat({ match, game, seat, player, seq, watched: Boolean(reader.username), running: !frame.reason });
    redraw({});
  }, [frame.seq, seated, reader?.id]);

  const held = heldSeat(frame.id);
  const signedOut = Boolean(held?.watched && held.player !== reader?.id && frame.you === null);
  const lockout = useLockout(signedOut ? held : undefined, frame);
  const decided = lockout?.case && lockout.case.status !== "open";
  useEffect(() => {
    if (decided) changeSeat(frame.id, { running: false });
  }, [decided]);
  if (!held || !(signedOut || (seated && held.player === reader.id))) return null;

  function change(change: Partial<HeldSeat>) {
    changeSeat(frame.id, change);
    redraw({});
  }
  return {
    held,
    act: strangeAct((signedOut ? lockout?.signers : frame.signers) ?? [], frames, held),
    signedOut,
    lockout,
    settle({ signer, until }) {
      if (signer) addPublicKeys(held.player, [signer]);
      change(signer ? {} : { settled: until });
    },
    change,
  };
}

/** The public's frames do not say who signed, and may be delayed. So a locked-out device asks, with its key. */
function useLockout(held: HeldSeat | undefined, { seq, complete }: Frame): Lockout | undefined {
  const [lockout, setLockout] = useState<Lockout>();
  useEffect(() => {
    if (!held) return;
    const [route, body] = [`matches/${held.match}/lockout`, signed(held.player, `fairtable-lockout-1 ${held.match}`)];
    const leaving = new AbortController();
    let timer: number | undefined;
    async function ask() {
      try {
        setLockout(await request<Lockout>("POST", route, body, leaving.signal));
        if (complete) return;
      } catch (error) {
        if (error instanceof Problem && error.code === "forbidden") return;
      }
      if (!leaving.signal.aborted) timer = setTimeout(ask, LOCKOUT_POLL);
    }
    void ask();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [held?.match, held?.player, held?.case, seq]);
  return held && lockout;
}
