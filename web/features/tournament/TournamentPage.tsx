import type { ComponentType } from "preact";
import { Problem } from "../../api";
import { ErrorMessage, Icon, lazy, PageStatus, ReconnectingBanner } from "../../components";
import { t, tIfKnown } from "../../i18n";
import { useTitle } from "../../router";
import { ArbiterCalls } from "../disputes/CaseList";
import { AcceptInvitation } from "./AcceptInvitation";
import { Announcements } from "./Announcements";
import { WaitingFor } from "./Countdown";
import { NextStep } from "./director/NextStep";
import { tournamentSummary } from "./format";
import { MyStatus } from "./MyStatus";
import { StaffInvitation } from "./StaffRole";
import { TakenBack } from "./TakenBack";
import { TournamentBadge } from "./TournamentLabel";
import { About } from "./tabs/About";
import { Bracket } from "./tabs/Bracket";
import { Entrants } from "./tabs/Entrants";
import { Pairings } from "./tabs/Pairings";
import { Standings } from "./tabs/Standings";
import { TournamentLog } from "./tabs/TournamentLog";
import { directs, officiates, traits } from "./tournament";
import { useTableRedirect } from "./useTableRedirect";
import { type LiveTournament, useTournament } from "./useTournament";

const PANES: Record<string, ComponentType<{ tournament: LiveTournament }>> = {
  bracket: Bracket,
  standings: Standings,
  pairings: Pairings,
  players: Entrants,
  about: About,
  log: TournamentLog,
  slips: lazy(async () => (await import("./results/ResultSlips")).ResultSlips),
  join: AcceptInvitation,
  desk: lazy(async () => (await import("./director/DirectorTab")).DirectorTab),
  settings: lazy(async () => (await import("./director/DirectorTab")).SettingsTab),
  seeding: lazy(async () => (await import("./director/Seeding")).Seeding),
  links: lazy(async () => (await import("./director/InvitationCards")).InvitationCards),
};

function tabsOf(tournament: LiveTournament) {
  const play = tournament.status === "entry" ? [] : (["standings", "pairings"] as const);
  return [
    ...(play.length && traits(tournament).bracket ? (["bracket"] as const) : []),
    ...play,
    "players",
    "about",
    "log",
    ...(officiates(tournament) ? (["desk"] as const) : []),
  ] as const;
}

export function TournamentPage({ id, tab }: { id: string; tab: string }) {
  const { tournament, error } = useTournament(id);
  useTableRedirect(tournament);
  if (!tournament) return <PageStatus error={error} />;
  return (
    <>
      <ReconnectingBanner shown={Boolean(error)} />
      <TournamentView tournament={tournament} tab={tab || (tabsOf(tournament)[0] ?? "")} />
    </>
  );
}

function TournamentView({ tournament, tab }: { tournament: LiveTournament; tab: string }) {
  useTitle(tIfKnown(`tournament.tab.${tab}`), tournament.name);
  const Pane = Object.hasOwn(PANES, tab) ? PANES[tab] : undefined;
  const directorOnly = tab === "settings" || tab === "seeding" || tab === "links";
  const barred = directorOnly ? !directs(tournament) : tab === "desk" && !officiates(tournament);
  return (
    <div class="stack tournament" data-tab={tab}>
      <div class="tournament-header">
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="faint">{tournamentSummary(tournament)}</p>
        <p class="row unprinted">
          <TournamentBadge tournament={tournament} total={tournament.planned_rounds} />
          <WaitingFor tournament={tournament} />
          {tournament.status !== "cancelled" && (
            <a class="to-broadcast" href={`/t/${tournament.id}/watch`}>
              <Icon name="eye" /> {t("tournament.broadcast")}
            </a>
          )}
          {officiates(tournament) && tournament.status !== "cancelled" && (
            <a href={`/hall/${tournament.id}`} target="_blank" rel="noopener">
              {t("hall.title")}
            </a>
          )}
        </p>
      </div>
      {tab !== "join" && (
        <>
          <StaffInvitation tournament={tournament} />
          <TakenBack tournament={tournament} />
          <Announcements tournament={tournament} />
          {officiates(tournament) && <ArbiterCalls tournament={tournament.id} />}
          {directs(tournament) && !tournament.you?.invited && <NextStep tournament={tournament} tab={tab} />}
          <MyStatus tournament={tournament} />
          <nav class="sections unprinted" aria-label={t("common.tournament")}>
            {tabsOf(tournament).map((name) => (
              <a
                key={name}
                href={`/t/${tournament.id}/${name}`}
                aria-current={name === (directorOnly ? "desk" : tab) && "page"}
              >
                {t(`tournament.tab.${name}`)}
              </a>
            ))}
          </nav>
        </>
      )}
      {Pane && !barred ? (
        <Pane tournament={tournament} />
      ) : (
        <ErrorMessage error={new Problem({ code: barred ? "forbidden" : "not_found" })} />
      )}
    </div>
  );
}
