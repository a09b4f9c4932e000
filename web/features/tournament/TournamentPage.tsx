import type { ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Problem } from "../../api";
import { ErrorMessage, Icon, lazy, PageStatus, ReconnectingBanner } from "../../components";
import { isMissing, usePrefetchedGame } from "../../games";
import { t, tIfKnown } from "../../i18n";
import { query, useTitle } from "../../router";
import { UnreadMark } from "../chat/Said";
import { useUnread } from "../chat/useUnread";
import { ArbiterCalls } from "../disputes/CaseList";
import { NextEveningCard, WhoIsHere } from "../series/EveningCards";
import { AcceptInvitation } from "./AcceptInvitation";
import { Announcements } from "./Announcements";
import { WaitingFor } from "./Countdown";
import { NextStep } from "./director/NextStep";
import { tournamentSummary } from "./format";
import { HoldUp } from "./HoldUp";
import { MyStatus } from "./MyStatus";
import { EventDescription } from "./page/EventDescription";
import { EventPicture } from "./page/EventPicture";
import { StaffInvitation } from "./StaffRole";
import { stageTraits } from "./stages/progress";
import { CutChanges, StageList } from "./stages/StageList";
import { TakenBack } from "./TakenBack";
import { TournamentBadge } from "./TournamentLabel";
import { About } from "./tabs/About";
import { Bracket } from "./tabs/Bracket";
import { Entrants } from "./tabs/Entrants";
import { Pairings } from "./tabs/Pairings";
import { Standings } from "./tabs/Standings";
import { TournamentLog } from "./tabs/TournamentLog";
import { Winners } from "./teams/Winners";
import { directs, hasChat, hasRegistration, isClosed, officiates } from "./tournament";
import { useTableRedirect } from "./useTableRedirect";
import { type LiveTournament, useTournament } from "./useTournament";

const PANES: Record<string, ComponentType<{ tournament: LiveTournament }>> = {
  bracket: Bracket,
  standings: Standings,
  pairings: Pairings,
  players: Entrants,
  teams: lazy(async () => (await import("./teams/TeamsTab")).TeamsTab),
  dates: lazy(async () => (await import("./dates/DatesTab")).DatesTab),
  about: (props) => (
    <>
      <EventDescription {...props} />
      <About {...props} />
    </>
  ),
  log: TournamentLog,
  slips: lazy(async () => (await import("./results/ResultSlips")).ResultSlips),
  join: AcceptInvitation,
  desk: lazy(async () => (await import("./director/DirectorTab")).DirectorTab),
  settings: lazy(async () => (await import("./settings/SettingsTab")).SettingsTab),
  page: lazy(async () => (await import("./page/PageEditor")).PageEditor),
  registration: lazy(async () => (await import("./registration/RegistrationTab")).RegistrationTab),
  seeding: lazy(async () => (await import("./director/Seeding")).Seeding),
  links: lazy(async () => (await import("./director/InvitationCards")).InvitationCards),
  mail: lazy(async () => (await import("../email/MailingTab")).MailingTab),
};

const ChatTab = lazy(async () => (await import("../chat/ChatTab")).ChatTab);
const MyGame = lazy(async () => (await import("./dates/MyGame")).MyGame);

const VISITORS_TABS = ["players", "dates", "log", "join"];

function tabsOf(tournament: LiveTournament) {
  const play = tournament.status === "entry" ? [] : (["standings", "pairings"] as const);
  const aboutFirst = !play.length && tournament.page;
  return [
    ...(aboutFirst ? (["about"] as const) : []),
    ...(play.length && stageTraits(tournament).bracket ? (["bracket"] as const) : []),
    ...play,
    "players",
    ...(tournament.has_teams ? (["teams"] as const) : []),
    ...(hasChat(tournament) ? (["chat"] as const) : []),
    ...(tournament.dates ? (["dates"] as const) : []),
    ...(aboutFirst ? [] : (["about"] as const)),
    "log",
    ...(officiates(tournament) && hasRegistration(tournament) ? (["registration"] as const) : []),
    ...(officiates(tournament) ? (["desk"] as const) : []),
  ] as const;
}

export function TournamentPage({ id, tab }: { id: string; tab: string }) {
  const { tournament, error } = useTournament(id);
  useTableRedirect(tournament);
  // Or a whole hall would fetch the board at the moment when a round starts.
  usePrefetchedGame(
    tournament?.you?.entrant && !tournament.in_person && !isClosed(tournament) ? tournament.game : undefined,
  );
  if (!tournament) return <PageStatus error={error} />;
  return (
    <>
      <ReconnectingBanner shown={Boolean(error)} />
      <TournamentView tournament={tournament} chosen={tab} />
    </>
  );
}

function TournamentView({ tournament, chosen }: { tournament: LiveTournament; chosen: string }) {
  const tab = chosen || (tabsOf(tournament)[0] ?? "");
  // On a phone the player's own cards fill the screen, and would hide the tab that a link or a notice leads to.
  const scrolls = chosen === "chat" || Boolean(chosen && tournament.you?.arrangement);
  const part = query.use();
  const tabs = useRef<HTMLElement>(null);
  useEffect(() => {
    if (scrolls && matchMedia("(max-width: 35rem)").matches) tabs.current?.scrollIntoView();
  }, [chosen, part]);
  useTitle(tIfKnown(`tournament.tab.${tab}`), tournament.name);
  const [unread, seen] = useUnread(hasChat(tournament) ? tournament.id : null);
  const Pane = Object.hasOwn(PANES, tab) ? PANES[tab] : undefined;
  const pictured = tab === "about" || (tournament.status === "entry" && VISITORS_TABS.includes(tab));
  const directorOnly = tab === "page" || tab === "settings" || tab === "seeding" || tab === "links" || tab === "mail";
  const barred = directorOnly
    ? !directs(tournament)
    : (tab === "desk" || tab === "registration") && !officiates(tournament);
  return (
    <div class={`stack tournament ${scrolls ? "scrolls-to-tab" : ""}`} data-tab={tab}>
      {pictured && <EventPicture picture={tournament.page?.picture} />}
      <div class="tournament-header">
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="faint">{tournamentSummary(tournament)}</p>
        <StageList tournament={tournament} />
        <p class="row unprinted">
          <TournamentBadge tournament={tournament} />
          <WaitingFor tournament={tournament} />
          {tournament.status !== "cancelled" && (
            <a class="to-broadcast" href={`/t/${tournament.id}/watch`}>
              <Icon name="eye" /> {t("tournament.broadcast")}
            </a>
          )}
          {(tournament.status === "finished" || tournament.status === "final") && (
            <a href={`/replay?tournament=${tournament.id}`}>{t("tournament.check")}</a>
          )}
          {tournament.series && <a href={`/s/${tournament.series}`}>{t("series.seasonTable")}</a>}
          {officiates(tournament) && tournament.status !== "cancelled" && (
            <a href={`/hall/${tournament.id}`} target="_blank" rel="noopener">
              {t("hall.title")}
            </a>
          )}
        </p>
      </div>
      {tab !== "join" && (
        <>
          {isMissing(tournament.game) && (
            <p class="hint unprinted">{t("tournament.gameNotInstalled", { game: tournament.game })}</p>
          )}
          <StaffInvitation tournament={tournament} />
          <HoldUp tournament={tournament} />
          <TakenBack tournament={tournament} />
          {(!isClosed(tournament) || tab === "standings") && <CutChanges tournament={tournament} />}
          <Announcements tournament={tournament} />
          {officiates(tournament) && <ArbiterCalls tournament={tournament.id} />}
          {directs(tournament) && !tournament.you?.invited && <NextStep tournament={tournament} tab={tab} />}
          {tournament.you?.arrangement && <MyGame tournament={tournament} />}
          <WhoIsHere tournament={tournament} />
          <MyStatus tournament={tournament} />
          <Winners tournament={tournament} />
          <NextEveningCard tournament={tournament} />
          <nav ref={tabs} class="sections unprinted" aria-label={t("common.tournament")}>
            {tabsOf(tournament).map((name) => (
              <a
                key={name}
                href={`/t/${tournament.id}/${name}`}
                aria-current={name === (directorOnly ? "desk" : tab) && "page"}
              >
                {t(`tournament.tab.${name}`)}
                <UnreadMark shown={name === "chat" && tab !== "chat" && unread.size > 0} />
              </a>
            ))}
          </nav>
        </>
      )}
      {tab === "chat" ? (
        <ChatTab tournament={tournament} unread={unread} seen={seen} />
      ) : Pane && !barred ? (
        <Pane tournament={tournament} />
      ) : (
        <ErrorMessage error={new Problem({ code: barred ? "forbidden" : "not_found" })} />
      )}
    </div>
  );
}
