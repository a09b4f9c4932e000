import "./styles/base.css";
import "./components/components.css";
import "./features/lobby/lobby.css";
import "./features/match/match.css";
import "./features/tournament/tournament.css";
import "./features/tournament/results/results.css";
import "./features/tournament/results/slips.css";
import "./features/tournament/results/hall.css";
import "./features/disputes/disputes.css";
import "./features/calls/calls.css";
import "./features/bots/bots.css";
import "./features/broadcast/broadcast.css";
import "./styles/print.css";
import { type FunctionComponent, render } from "preact";
import { followOtherTabs, loadSession, me, Problem, startLive } from "./api";
import { ErrorMessage, lazy, PageStatus } from "./components";
import { ignoreStrayDoubleTaps } from "./doubleTaps";
import { embedded } from "./embedded";
import { CallBanner } from "./features/calls/CallBanner";
import { LobbyPage } from "./features/lobby/LobbyPage";
import { Header } from "./Header";
import { currentLanguage, loadLanguage } from "./i18n";
import { reloadWhenOnline } from "./reload";
import { followLinks, path } from "./router";

type Pages = [RegExp, FunctionComponent<{ id: string; tab: string }>][];

// The gateway has the same lists, to tell a page from a 404.
const PAGES: Pages = [
  [/^\/$/, LobbyPage],
  [/^\/m\/([\w-]+)$/, lazy(async () => (await import("./features/match/MatchPage")).MatchPage)],
  [/^\/m\/([\w-]+)\/replay$/, lazy(async () => (await import("./features/match/ReplayPage")).MatchReplayPage)],
  [/^\/replay$/, lazy(async () => (await import("./features/match/FileReplayPage")).FileReplayPage)],
  [/^\/rules\/(\w+)$/, lazy(async () => (await import("./features/lobby/RulesPage")).RulesPage)],
  [/^\/account$/, lazy(async () => (await import("./features/account/AccountPage")).AccountPage)],
  [/^\/p\/(\w+)$/, lazy(async () => (await import("./features/account/ProfilePage")).ProfilePage)],
  [/^\/ratings$/, lazy(async () => (await import("./features/ratings/RatingsPage")).RatingsPage)],
  [/^\/archive$/, lazy(async () => (await import("./features/archive/ArchivePage")).ArchivePage)],
  [/^\/cases$/, lazy(async () => (await import("./features/disputes/CasesPage")).CasesPage)],
  [/^\/cases\/(\w+)$/, lazy(async () => (await import("./features/disputes/CasePage")).CasePage)],
  [/^\/analysis$/, lazy(async () => (await import("./games/boop/analysis/AnalysisPage")).AnalysisPage)],
  [/^\/t$/, lazy(async () => (await import("./features/tournament/TournamentsPage")).TournamentsPage)],
  [
    /^\/t\/new$/,
    lazy(async () => (await import("./features/tournament/settings/NewTournamentPage")).NewTournamentPage),
  ],
  [/^\/t\/([\w-]+)\/watch$/, lazy(async () => (await import("./features/broadcast/BroadcastPage")).BroadcastPage)],
  [
    /^\/t\/([\w-]+)(?:\/(\w+))?$/,
    lazy(async () => (await import("./features/tournament/TournamentPage")).TournamentPage),
  ],
];

const EMBEDDED_PAGES: Pages = [
  [/^\/hall\/([\w-]+)$/, lazy(async () => (await import("./features/tournament/results/HallScreen")).HallScreen)],
  [/^\/embed\/([\w-]+)$/, lazy(async () => (await import("./features/broadcast/EmbedPage")).EmbedPage)],
  [
    /^\/overlay\/([\w-]+)\/(board|players|standings)$/,
    lazy(async () => (await import("./features/broadcast/OverlayPage")).OverlayPage),
  ],
];

function Page({ at }: { at: string }) {
  for (const [pattern, Component] of embedded ? EMBEDDED_PAGES : PAGES) {
    const [found, id = "", tab = ""] = pattern.exec(at) ?? [];
    // A page lives on from one of its tabs to another.
    if (found) return <Component key={id} id={id} tab={tab} />;
  }
  const error = new Problem({ code: "not_found" });
  return embedded ? <ErrorMessage error={error} /> : <PageStatus error={error} />;
}

function Site() {
  // A new language draws every page again in place, so that what was typed or opened stays.
  currentLanguage.use();
  const [at, known] = [path.use(), me.use() !== undefined];
  return (
    <>
      <Header />
      <CallBanner />
      <main id="main" tabIndex={-1}>
        {known ? <Page at={at} /> : <PageStatus />}
      </main>
    </>
  );
}

function EmbeddedSite() {
  return (
    <main class="framed">
      <Page at={path.get()} />
    </main>
  );
}

startLive();
if (embedded) {
  // An overlay and the hall screen style the whole document.
  const [, kind, , view = ""] = path.get().split("/");
  Object.assign(document.documentElement.dataset, { embedded: kind, view });
  me.set(null);
} else {
  ignoreStrayDoubleTaps();
  followLinks();
  followOtherTabs();
  loadSession().catch(() => me.set(null));
}
loadLanguage().then(
  () => render(embedded ? <EmbeddedSite /> : <Site />, document.getElementById("page") as HTMLElement),
  () => reloadWhenOnline(),
);
