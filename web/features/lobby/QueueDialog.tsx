import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { me, nextTicket, requestWithRetry, sitDown, type Ticket } from "../../api";
import { Alert, Button, Checkbox, Dialog, ErrorMessage } from "../../components";
import { t } from "../../i18n";
import { clockName, titleOf } from "../../i18n/format";
import { navigate } from "../../router";
import { steadyNow } from "../../steadyClock";
import { Countdown } from "../tournament/Countdown";
import { type HeldTicket, leaveQueue, useLeavingQueue } from "./leaveQueue";

export function QueueDialog(props: { joined: HeldTicket; onLeave(toInvite: boolean): void }) {
  const [ticket, setTicket] = useState(props.joined);
  const [error, setError] = useState<unknown>();
  const hasAccount = Boolean(me.use()?.username);
  const [bots, setBots] = useState(Boolean(props.joined.bots));
  const { game, mode, clock } = props.joined;
  const first = useRef(true);
  const online = useOnline();
  const left = useLeavingQueue({ ...props.joined, bots });

  // A browser that brings this page back with Forward shows it as it was, though the queue has been left.
  useEffect(() => {
    const close = () => left.current && props.onLeave(false);
    addEventListener("pageshow", close);
    return () => removeEventListener("pageshow", close);
  }, []);

  useEffect(() => {
    let wanted = true;
    async function wait(held: Ticket): Promise<void> {
      while (wanted && !left.current && !held.match) {
        // A phone that slept may have been dropped from the queue, and its owner still wants a game.
        const joining = held.status !== "waiting";
        held = await (joining
          ? requestWithRetry<Ticket>("POST", "queue", { game, mode, clock, ...(bots && { bots }) })
          : nextTicket());
        if (joining && left.current) leaveQueue();
        if (wanted) setTicket(held);
      }
      if (!wanted || left.current || !held.match) return;
      try {
        await sitDown(held.match);
      } catch (refusal) {
        if (Object(refusal).code !== "match_over") throw refusal;
        // The table closed first, as when the other player was banned, so the search goes on.
        return wait({ ...held, status: "none", match: null });
      }
      // Whoever has sat down keeps their place in the queue, in case the others do not come.
      left.current = true;
      navigate(`/m/${held.match}`);
    }
    // Joining another queue gives up the place in this one.
    wait(first.current ? props.joined : { ...props.joined, status: "none" }).catch(setError);
    first.current = false;
    return () => {
      wanted = false;
    };
  }, [bots]);

  return (
    <Dialog
      title={t(ticket.held_back ? "queue.heldBack.title" : "queue.lookingForPlayers")}
      onClose={() => props.onLeave(false)}
    >
      <p class="faint">
        {titleOf(game ?? "")} · {clockName(clock)}
      </p>
      {!online ? (
        <Alert>{t("common.reconnecting")}</Alert>
      ) : ticket.held_back ? (
        <HeldBack held={ticket.held_back} />
      ) : (
        <>
          {props.joined.letDown && bots === Boolean(props.joined.bots) && <p>{t("queue.letDown")}</p>}
          <div class="searching" aria-hidden="true" />
          <p role="status">
            {ticket.waiting > 1 ? t("queue.waitingCount", { count: ticket.waiting }) : t("queue.alone")}
          </p>
        </>
      )}
      <p class="faint">{bots ? t("queue.botsNote") : hasAccount ? t("queue.ratedNote") : t("queue.guestNote")}</p>
      <Checkbox label={t("queue.allowBots")} checked={bots} onChange={setBots} />
      <ErrorMessage error={error} />
      <div class="row">
        <Button label={t("common.cancel")} onClick={() => props.onLeave(false)} />
        <Button label={t("queue.inviteFriendInstead")} onClick={() => props.onLeave(true)} />
      </div>
    </Dialog>
  );
}

function useOnline(): boolean {
  // Only a change is believed: some browsers say that they are offline while they reach a local site.
  const [online, setOnline] = useState(true);
  useEffect(() => {
    const listening = new AbortController();
    for (const change of ["online", "offline"]) addEventListener(change, () => setOnline(navigator.onLine), listening);
    return () => listening.abort();
  }, []);
  return online;
}

function HeldBack({ held }: { held: NonNullable<Ticket["held_back"]> }) {
  const until = useMemo(() => steadyNow() + held.seconds * 1000, [held]);
  return (
    <>
      <p role="status">
        {t(`queue.heldBack.${held.why}`)} {t("queue.heldBack.longer")}
      </p>
      <p>
        <Countdown label={t("queue.heldBack.searchStarts")} to={until} />
      </p>
    </>
  );
}
