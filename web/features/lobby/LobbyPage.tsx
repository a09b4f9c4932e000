import { useEffect, useState } from "preact/hooks";
import { type ListedTable, type ListedTables, me, type Ticket, useQuery } from "../../api";
import { ErrorMessage, LinkButton } from "../../components";
import { type Game, gameNamed, games } from "../../games";
import { t } from "../../i18n";
import { path, useTitle } from "../../router";
import { TournamentList, useTournamentLists } from "../tournament/TournamentList";
import { GameCard } from "./GameCard";
import { leaveQueue, queueLeftByReload } from "./leaveQueue";
import { NewTable } from "./NewTable";
import { QueueDialog } from "./QueueDialog";
import { TableList } from "./TableList";

const EVERY = 3000;

function actionAt(table: ListedTable, reader: string | undefined): string {
  if (table.status !== "seating") return t("lobby.goBack");
  const waiting = [table.creator, ...table.players].some((player) => player?.id === reader);
  return t(waiting ? "lobby.waiting" : "match.sitDown");
}

export function LobbyPage() {
  const player = me.use();
  const mine = useQuery<ListedTables>(player ? "me/matches" : null, EVERY).answer?.matches ?? [];
  const others = `limit=30${player ? `&without=${player.id}` : ""}`;
  const open = useQuery<ListedTables>(`matches?status=seating&${others}`, EVERY);
  const live = useQuery<ListedTables>(`matches?status=playing&${others}`, EVERY);
  const tournaments = useTournamentLists(6);
  const [creating, setCreating] = useState<Game>();
  const [ticket, setTicket] = useState(queueLeftByReload);
  useTitle();

  // After a ready check that someone else failed, the player is still in the queue.
  const [arrivedAs] = useState(player);
  const held = useQuery<Ticket>(arrivedAs ? "queue" : null).answer;
  useEffect(() => {
    if (held?.status === "waiting") setTicket((shown) => shown ?? held);
  }, [held]);

  // The answer to "Play now" may come when the player has already gone to another page.
  const queued = (joined: Ticket) => (path.get() === "/" ? setTicket(joined) : leaveQueue());

  function closeQueue(toInvite: boolean) {
    setCreating(toInvite ? gameNamed(ticket?.game ?? "") : undefined);
    setTicket(undefined);
  }

  return (
    <div class="stack lobby">
      <div class="welcome">
        <h1>{t("lobby.title")}</h1>
        <p class="faint">{t("lobby.intro")}</p>
      </div>
      <ErrorMessage error={open.error} />
      {mine.length > 0 && (
        <TableList
          title={t("lobby.yourGames")}
          tables={mine}
          empty=""
          action={(table) => actionAt(table, player?.id)}
        />
      )}
      <TournamentList title={t("common.yourTournaments")} tournaments={tournaments.mine} />
      <div class="columns">
        {games.map((game) => (
          <GameCard key={game.id} game={game} onQueued={queued} onCreate={() => setCreating(game)} />
        ))}
      </div>
      <div class="columns">
        <TableList
          title={t("lobby.openTables")}
          tables={open.answer?.matches}
          empty={t("lobby.noOpenTables")}
          action={() => t("lobby.join")}
        />
        <TableList
          title={t("lobby.liveGames")}
          tables={live.answer?.matches}
          empty={t("lobby.noLiveGames")}
          action={() => t("common.watch")}
        />
      </div>
      <TournamentList title={t("common.tournaments")} tournaments={tournaments.others} empty={t("lobby.noTournaments")}>
        <div class="row">
          <LinkButton label={t("tournament.newTournament")} href="/t/new" />
          <LinkButton label={t("lobby.allTournaments")} tone="quiet" href="/t" />
        </div>
      </TournamentList>
      <p class="row">
        <a href="/archive">{t("lobby.archiveOfFinishedGames")}</a>
        <a href="/replay">{t("lobby.openRecordFile")}</a>
      </p>
      {creating && <NewTable game={creating} onClose={() => setCreating(undefined)} />}
      {ticket && <QueueDialog joined={ticket} onLeave={closeQueue} />}
    </div>
  );
}
