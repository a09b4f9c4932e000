import { useEffect, useRef, useState } from "preact/hooks";
import { requestWithRetry } from "../../api/request";
import { sitDown } from "../../api/seats";
import { me } from "../../api/session";
import type { Ticket } from "../../api/shapes";
import { Dialog } from "../../components/Dialog";
import { Checkbox, ErrorMessage } from "../../components/forms";
import { counted, phrasebook } from "../../i18n";
import { clockName, words as common, titleOf } from "../../i18n/format";
import { navigate } from "../../router";

const words = phrasebook({
  title: ["Looking for players…", "Ищем соперников…"],
  alone: ["You are the only one waiting so far.", "Пока в очереди только вы."],
  waiting: [
    (n: number) => `${counted(n, "player", "players")} waiting. Finding the closest ratings.`,
    (n: number) => `В очереди ${counted(n, "игрок", "игрока", "игроков")}. Подбираем близких по рейтингу.`,
  ],
  rated: [
    "The game is rated if everyone at the table has an account.",
    "Партия будет рейтинговой, если у всех за столом есть аккаунты.",
  ],
  unrated: [
    "You are a guest, so the game is not rated. Rated games need an account.",
    "Вы гость, поэтому партия не рейтинговая. Для игры на рейтинг нужен аккаунт.",
  ],
  bots: ["Join the queue that admits bots", "Встать в очередь, где есть и боты"],
  withBots: [
    "You may meet a person or somebody's program. The game is not rated.",
    "Соперником может быть человек или чья-то программа. Партия не рейтинговая.",
  ],
  friend: ["Invite a friend instead", "Лучше позвать друга"],
});

export function QueueDialog(props: { joined: Ticket; onLeave(toInvite: boolean): void }) {
  const [ticket, setTicket] = useState(props.joined);
  const [error, setError] = useState<unknown>();
  const hasAccount = Boolean(me.use()?.username);
  const [bots, setBots] = useState(Boolean(props.joined.bots));
  const { game, mode, clock } = props.joined;
  const first = useRef(true);

  useEffect(() => {
    let wanted = true;
    async function wait(held: Ticket) {
      while (wanted && !held.match) {
        // A phone that slept may have been dropped from the queue, and its owner still wants a game.
        held = await (held.status === "waiting"
          ? requestWithRetry<Ticket>("GET", "queue?wait=3", undefined, 100)
          : requestWithRetry<Ticket>("POST", "queue", { game, mode, clock, ...(bots && { bots }) }));
        if (wanted) setTicket(held);
      }
      if (!wanted || !held.match) return;
      await sitDown(held.match);
      navigate(`/m/${held.match}`);
    }
    // Joining another queue gives up the place in this one.
    wait(first.current ? props.joined : { ...props.joined, status: "none" }).catch(setError);
    first.current = false;
    return () => {
      wanted = false;
    };
  }, [bots]);

  function leave(toInvite: boolean) {
    // If this is lost, the server drops a player who has stopped asking.
    requestWithRetry("DELETE", "queue").catch(() => {});
    props.onLeave(toInvite);
  }

  return (
    <Dialog title={words.title} onClose={() => leave(false)}>
      <p class="faint">
        {titleOf(game ?? "")} · {clockName(clock)}
      </p>
      <div class="searching" aria-hidden="true" />
      <p role="status">{ticket.waiting > 1 ? words.waiting(ticket.waiting) : words.alone}</p>
      <p class="faint">{bots ? words.withBots : hasAccount ? words.rated : words.unrated}</p>
      <Checkbox label={words.bots} checked={bots} onChange={setBots} />
      <ErrorMessage error={error} />
      <div class="row">
        <button type="button" class="button" onClick={() => leave(false)}>
          {common.cancel}
        </button>
        <button type="button" class="button" onClick={() => leave(true)}>
          {words.friend}
        </button>
      </div>
    </Dialog>
  );
}
