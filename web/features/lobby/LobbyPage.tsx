import { useEffect, useState } from "preact/hooks";
import { type ListedTables, me, type Ticket, useQuery } from "../../api";
import { ErrorMessage, LinkButton } from "../../components";
import { type Game, gameNamed, games } from "../../games";
import { t } from "../../i18n";
import { useTitle } from "../../router";
import { TournamentList, useTournamentLists } from "../tournament/TournamentList";
import { GameCard } from "./GameCard";
import { NewTable } from "./NewTable";
import { QueueDialog } from "./QueueDialog";
import { TableList } from "./TableList";

const EVERY = 3000;

export function LobbyPage() {
  const player = me.use();
  const mine = useQuery<ListedTables>(player ? "me/matches" : null, EVERY).answer?.matches ?? [];
  const open = useQuery<ListedTables>("matches?status=seating&limit=30", EVERY);
  const live = useQuery<ListedTables>("matches?status=playing&limit=30", EVERY);
  const others = (listing?: ListedTables) => listing?.matches.filter(({ id }) => !mine.some((own) => own.id === id));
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
          action={(table) => (table.status === "seating" ? t("lobby.waiting") : t("lobby.goBack"))}
        />
      )}
      <TournamentList title={t("common.yourTournaments")} tournaments={tournaments.mine} />
      <div class="columns">
        {games.map((game) => (
          <GameCard key={game.id} game={game} onQueued={setTicket} onCreate={() => setCreating(game)} />
        ))}
      </div>
      <div class="columns">
        <TableList
          title={t("lobby.openTables")}
          tables={others(open.answer)}
          empty={t("lobby.noOpenTables")}
          action={() => t("lobby.join")}
        />
        <TableList
          title={t("lobby.liveGames")}
          tables={others(live.answer)}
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
      {ticket && <QueueDialog joined={ticket} onLeave={leaveQueue} />}
    </div>
  );
}
