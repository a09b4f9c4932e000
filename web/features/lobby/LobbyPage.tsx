import { useEffect, useState } from "preact/hooks";
import { me, site, type Ticket, useQuery } from "../../api";
import { ErrorMessage, LinkButton } from "../../components";
import { type GameDescription, gameNamed } from "../../games";
import { t } from "../../i18n";
import { path, useTitle } from "../../router";
import { TournamentList, useTournamentLists } from "../tournament/TournamentList";
import { GamesLeftBehind } from "../verification/GamesLeftBehind";
import { GameList } from "./GameList";
import { leaveQueue, ticketOnArrival } from "./leaveQueue";
import { NewTable } from "./NewTable";
import { OwnGames } from "./OwnGames";
import { QueueDialog } from "./QueueDialog";
import { TableList, usePagedTables } from "./TableList";

export function LobbyPage() {
  const player = me.use();
  const { name } = site.use();
  const others = `limit=30${player ? `&without=${player.id}` : ""}`;
  const open = usePagedTables(`matches?status=seating&${others}`, "&each=3");
  const live = usePagedTables(`matches?status=playing&${others}`, "&each=3");
  const tournaments = useTournamentLists(6);
  const [creating, setCreating] = useState<GameDescription>();
  const [ticket, setTicket] = useState(ticketOnArrival);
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
        <h1 dir="auto">{name ?? t("lobby.title")}</h1>
        <p class="faint">{t("lobby.intro")}</p>
      </div>
      <ErrorMessage error={open.error} />
      <GamesLeftBehind />
      <OwnGames />
      <TournamentList title={t("common.yourTournaments")} tournaments={tournaments.mine} />
      <GameList onQueued={queued} onCreate={setCreating} />
      <div class="columns">
        <TableList
          title={t("lobby.openTables")}
          {...open}
          empty={t("lobby.noOpenTables")}
          action={() => t("lobby.join")}
        />
        <TableList
          title={t("lobby.liveGames")}
          {...live}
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
