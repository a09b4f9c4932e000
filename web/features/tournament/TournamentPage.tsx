import type { ComponentType } from "preact";
import { Problem } from "../../api/shapes";
import { ErrorMessage } from "../../components/forms";
import { Icon } from "../../components/Icon";
import { lazy } from "../../components/lazy";
import { PageStatus } from "../../components/PageStatus";
import { phrasebook } from "../../i18n";
import { words as common } from "../../i18n/format";
import { useTitle } from "../../router";
import { ArbiterCalls } from "../disputes/CaseList";
import { AcceptInvitation } from "./AcceptInvitation";
import { Announcements } from "./Announcements";
import { WaitingFor } from "./Countdown";
import { NextStep } from "./director/NextStep";
import { names, phraseFor, tournamentSummary } from "./format";
import { MyStatus } from "./MyStatus";
import { directs, isKnockout, officiates } from "./shapes";
import { About } from "./tabs/About";
import { Bracket } from "./tabs/Bracket";
import { Entrants } from "./tabs/Entrants";
import { Pairings } from "./tabs/Pairings";
import { Standings } from "./tabs/Standings";
import { TournamentLog } from "./tabs/TournamentLog";
import { useTableRedirect } from "./useTableRedirect";
import { type LiveTournament, useTournament } from "./useTournament";

const tabs = phrasebook({
  bracket: ["Bracket", "Сетка"],
  standings: ["Standings", "Результаты"],
  pairings: ["Pairings", "Пары"],
  players: ["Players", "Участники"],
  about: ["About", "О турнире"],
  log: ["Log", "Журнал"],
  desk: ["Desk", "Управление"],
});

const words = phrasebook({
  sections: ["Tournament", "Турнир"],
  of: [(n: number) => ` of ${n}`, (n: number) => ` из ${n}`],
});

const PANES: Record<string, ComponentType<{ tournament: LiveTournament }>> = {
  bracket: Bracket,
  standings: Standings,
  pairings: Pairings,
  players: Entrants,
  about: About,
  log: TournamentLog,
  join: AcceptInvitation,
  desk: lazy(async () => (await import("./director/DirectorTab")).DirectorTab),
  settings: lazy(async () => (await import("./director/DirectorTab")).SettingsTab),
  links: lazy(async () => (await import("./director/InvitationCards")).InvitationCards),
};

function tabsOf(tournament: LiveTournament): (keyof typeof tabs)[] {
  const play = tournament.status === "entry" ? [] : (["standings", "pairings"] as const);
  return [
    ...(play.length && isKnockout(tournament) ? (["bracket"] as const) : []),
    ...play,
    "players",
    "about",
    "log",
    ...(officiates(tournament) ? (["desk"] as const) : []),
  ];
}

export function TournamentPage({ id, tab }: { id: string; tab: string }) {
  const { tournament, error } = useTournament(id);
  useTableRedirect(tournament);
  if (!tournament) return <PageStatus error={error} />;
  return (
    <>
      <div role="alert">{error ? <p class="banner">{common.reconnecting}</p> : null}</div>
      <TournamentView tournament={tournament} tab={tab || (tabsOf(tournament)[0] ?? "")} />
    </>
  );
}

function TournamentView({ tournament, tab }: { tournament: LiveTournament; tab: string }) {
  useTitle(phraseFor(tabs, tab), tournament.name);
  const Pane = phraseFor(PANES, tab);
  const directorOnly = tab === "settings" || tab === "links";
  const barred = directorOnly ? !directs(tournament) : tab === "desk" && !officiates(tournament);
  const inRound = tournament.status === "running" && tournament.round > 0 && tournament.format !== "arena";
  return (
    <div class="stack hall" data-tab={tab}>
      <div class="marquee">
        <h1>
          <bdi>{tournament.name}</bdi>
        </h1>
        <p class="faint">{tournamentSummary(tournament)}</p>
        <p class="row unprinted">
          <span class="badge" data-status={tournament.status}>
            {inRound
              ? names.round(tournament.round) + (tournament.planned_rounds ? words.of(tournament.planned_rounds) : "")
              : names[tournament.status]}
          </span>
          <WaitingFor tournament={tournament} />
          {tournament.status !== "cancelled" && (
            <a class="to-broadcast" href={`/t/${tournament.id}/watch`}>
              <Icon name="eye" /> {names.broadcast}
            </a>
          )}
        </p>
      </div>
      {tab !== "join" && (
        <>
          <Announcements tournament={tournament} />
          {officiates(tournament) && <ArbiterCalls tournament={tournament.id} />}
          {directs(tournament) && <NextStep tournament={tournament} tab={tab} />}
          <MyStatus tournament={tournament} />
          <nav class="sections unprinted" aria-label={words.sections}>
            {tabsOf(tournament).map((name) => (
              <a
                key={name}
                href={`/t/${tournament.id}/${name}`}
                aria-current={name === (directorOnly ? "desk" : tab) && "page"}
              >
                {tabs[name]}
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
