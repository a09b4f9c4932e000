import { useEffect, useState } from "preact/hooks";
import { me } from "../../api/session";
import type { ListedTable, Ticket } from "../../api/shapes";
import { useQuery } from "../../api/useQuery";
import { ErrorMessage } from "../../components/forms";
import { gameNamed, games } from "../../games";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { useTitle } from "../../router";
import { names } from "../tournament/format";
import { isLive } from "../tournament/shapes";
import { TournamentList, useTournamentLists } from "../tournament/TournamentList";
import { GameCard } from "./GameCard";
import { NewTable } from "./NewTable";
import { QueueDialog } from "./QueueDialog";
import { TableList } from "./TableList";

const words = phrasebook({
  title: ["Pull up a chair", "Присаживайтесь"],
  lead: [
    "Board games where every move and every shuffle can be checked afterwards.",
    "Настольные игры, в которых можно проверить каждый ход и каждую раздачу.",
  ],
  mine: ["Your games", "Ваши партии"],
  open: ["Open tables", "Открытые столы"],
  live: ["Live games", "Идут сейчас"],
  noOpen: ["Nobody is waiting. Create a table and send the link.", "Никто не ждёт. Создайте стол и отправьте ссылку."],
  noLive: ["Nobody is playing just now.", "Сейчас никто не играет."],
  resume: ["Go back", "Вернуться"],
  waits: ["Waiting", "Ожидание"],
  join: ["Join", "Сесть"],
  watch: ["Watch", "Смотреть"],
  myEvents: ["Your tournaments", "Ваши турниры"],
  noEvents: [
    "Bring a list of names, and run an evening for your club.",
    "Возьмите список имён и проведите вечер для своего клуба.",
  ],
  allEvents: ["All tournaments", "Все турниры"],
  archive: ["Archive of finished games", "Архив сыгранных партий"],
  file: ["Open a record from a file", "Открыть запись партии из файла"],
});

const EVERY = 3000;
type Listing = { matches: ListedTable[] };

export function LobbyPage() {
  const player = me.use();
  const mine = useQuery<Listing>(player ? "me/matches" : null, EVERY).answer?.matches ?? [];
  const open = useQuery<Listing>("matches?status=seating&limit=30", EVERY);
  const live = useQuery<Listing>("matches?status=playing&limit=30", EVERY);
  const others = (listing?: Listing) => listing?.matches.filter(({ id }) => !mine.some((own) => own.id === id));
  const tournaments = useTournamentLists(6);
  const [creating, setCreating] = useState<Game>();
  const [ticket, setTicket] = useState<Ticket>();
  useTitle();

  // After a reload, or a ready check that someone else failed, the player is still in the queue.
  const [arrivedAs] = useState(player);
  const held = useQuery<Ticket>(arrivedAs ? "queue" : null).answer;
  useEffect(() => {
    if (held?.status === "waiting") setTicket(held);
  }, [held]);

  function leaveQueue(toInvite: boolean) {
    setCreating(toInvite ? gameNamed(ticket?.game ?? "") : undefined);
    setTicket(undefined);
  }

  return (
    <div class="lobby">
      <div class="welcome">
        <h1>{words.title}</h1>
        <p class="faint">{words.lead}</p>
      </div>
      <ErrorMessage error={open.error} />
      {mine.length > 0 && (
        <TableList
          title={words.mine}
          tables={mine}
          empty=""
          action={(table) => (table.status === "seating" ? words.waits : words.resume)}
        />
      )}
      <TournamentList title={words.myEvents} tournaments={tournaments.mine.filter(isLive)} />
      <div class="columns">
        {games.map((game) => (
          <GameCard key={game.id} game={game} onQueued={setTicket} onCreate={() => setCreating(game)} />
        ))}
      </div>
      <div class="columns">
        <TableList title={words.open} tables={others(open.answer)} empty={words.noOpen} action={() => words.join} />
        <TableList title={words.live} tables={others(live.answer)} empty={words.noLive} action={() => words.watch} />
      </div>
      <TournamentList title={names.tournaments} tournaments={tournaments.others} empty={words.noEvents}>
        <div class="row">
          <a class="button" href="/t/new">
            {names.create}
          </a>
          <a class="button quiet" href="/t">
            {words.allEvents}
          </a>
        </div>
      </TournamentList>
      <p class="row">
        <a href="/archive">{words.archive}</a>
        <a href="/replay">{words.file}</a>
      </p>
      {creating && <NewTable game={creating} onClose={() => setCreating(undefined)} />}
      {ticket && <QueueDialog joined={ticket} onLeave={leaveQueue} />}
    </div>
  );
}
