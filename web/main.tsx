import "./styles/base.css";
import "./components/components.css";
import "./features/lobby/lobby.css";
import "./features/match/match.css";
import "./features/tournament/teams/teams.css";
import "./features/tournament/tournament.css";
import "./features/tournament/dates/dates.css";
import "./features/tournament/page/page.css";
import "./features/tournament/stages/stages.css";
import "./features/tournament/registration/registration.css";
import "./features/tournament/results/results.css";
import "./features/tournament/results/slips.css";
import "./features/tournament/results/hall.css";
import "./features/series/series.css";
import "./features/disputes/disputes.css";
import "./features/verification/verdict.css";
import "./features/chat/chat.css";
import "./features/calls/calls.css";
import "./features/inbox/inbox.css";
import "./features/notices/notices.css";
import "./features/account/account.css";
import "./features/site/site.css";
import "./features/bots/bots.css";
import "./features/email/email.css";
import "./features/broadcast/broadcast.css";
import "./features/broadcast/bracketOverlay.css";
import "./styles/print.css";
import { type FunctionComponent, render } from "preact";
import { followOtherTabs, loadSession, me, Problem, startLive } from "./api";
import { ErrorMessage, lazy, PageStatus, ReconnectingBanner } from "./components";
import { ignoreStrayDoubleTaps } from "./doubleTaps";
import { embedded } from "./embedded";
import { CallBanner } from "./features/calls/CallBanner";
import { LobbyPage } from "./features/lobby/LobbyPage";
import { followPush } from "./features/notices/push";
import { Footer } from "./features/site/Footer";
import { makeKeysOnSignIn } from "./features/verification/deviceKey";
import { fetchGameList, gameList, gameOfMatch, usePrefetchedGame } from "./games";
import { Header } from "./Header";
import { currentLanguage, loadLanguage, withMessages } from "./i18n";
import { keepFocusNearby } from "./keptFocus";
import { reloadWhenOnline } from "./reload";
import { followLinks, path } from "./router";

type Pages = [RegExp, FunctionComponent<{ id: string; tab: string }>][];

// The gateway has the same lists, to tell a page from a 404.
const PAGES: Pages = [
  [/^\/$/, LobbyPage],
  [/^\/m\/([\w-]+)$/, lazy(async () => (await import("./features/match/MatchPage")).MatchPage)],
  [
    /^\/m\/([\w-]+)\/replay$/,
    lazy(async () => (await withMessages("verdict", import("./features/match/ReplayPage"))).MatchReplayPage),
  ],
  [
    /^\/replay$/,
    lazy(async () => (await withMessages("verdict", import("./features/match/FileReplayPage"))).FileReplayPage),
  ],
  [/^\/rules\/([\w-]+)$/, lazy(async () => (await import("./features/lobby/RulesPage")).RulesPage)],
  [/^\/account$/, lazy(async () => (await import("./features/account/AccountPage")).AccountPage)],
  [/^\/account\/forgot$/, lazy(async () => (await import("./features/account/ForgotPage")).ForgotPage)],
  [/^\/account\/reset$/, lazy(async () => (await import("./features/account/ResetPage")).ResetPage)],
  [/^\/p\/(\w+)$/, lazy(async () => (await import("./features/account/ProfilePage")).ProfilePage)],
  [/^\/email\/confirm$/, lazy(async () => (await import("./features/email/LinkPages")).ConfirmEmailPage)],
  [/^\/unsubscribe\/([\w.]+)$/, lazy(async () => (await import("./features/email/LinkPages")).UnsubscribePage)],
  [/^\/privacy$/, lazy(async () => (await import("./features/site/PrivacyPage")).PrivacyPage)],
  [
    /^\/(admin)(?:\/(\w+))?$/,
    lazy(async () => (await withMessages("admin", import("./features/admin/AdminPage"))).AdminPage),
  ],
  [
    /^\/(setup|join)$/,
    lazy(async () => (await withMessages("admin", import("./features/admin/InvitationPage"))).InvitationPage),
  ],
  [/^\/ratings$/, lazy(async () => (await import("./features/ratings/RatingsPage")).RatingsPage)],
  [/^\/games$/, lazy(async () => (await import("./features/lobby/OwnTablesPage")).OwnTablesPage)],
  [/^\/archive$/, lazy(async () => (await import("./features/archive/ArchivePage")).ArchivePage)],
  [/^\/cases$/, lazy(async () => (await import("./features/disputes/CasesPage")).CasesPage)],
  [/^\/cases\/(\w+)$/, lazy(async () => (await import("./features/disputes/CasePage")).CasePage)],
  [/^\/analysis$/, lazy(async () => (await import("./features/analysis/AnalysisPage")).AnalysisPage)],
  [/^\/s\/(\w+)(?:\/(manage))?$/, lazy(async () => (await import("./features/series/SeriesPage")).SeriesPage)],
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
    /^\/overlay\/([\w-]+)\/(board|players|standings|teams|bracket)$/,
    lazy(async () => (await import("./features/broadcast/OverlayPage")).OverlayPage),
  ],
];

function Page({ at }: { at: string }) {
  // A match's board is fetched together with its page's code, and not after it.
  usePrefetchedGame(gameOfMatch(/^\/m\/([\w-]+)/.exec(at)?.[1] ?? ""));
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
  const [at, player, { games, error }] = [path.use(), me.use(), gameList.use()];
  const known = player !== undefined && Boolean(games || error);
  return (
    <>
      <Header />
      <CallBanner />
      <main id="main" tabIndex={-1}>
        {Boolean(error) && <ReconnectingBanner shown />}
        {known ? <Page at={at} /> : <PageStatus />}
      </main>
      <Footer />
    </>
  );
}

function EmbeddedSite() {
  gameList.use();
  return (
    <main class="framed">
      <Page at={path.get()} />
    </main>
  );
}

startLive();
void fetchGameList();
if (embedded) {
  // An overlay and the hall screen style the whole document.
  const [, kind, , view = ""] = path.get().split("/");
  Object.assign(document.documentElement.dataset, { embedded: kind, view });
  me.set(null);
} else {
  ignoreStrayDoubleTaps();
  keepFocusNearby();
  followLinks();
  followOtherTabs();
  followPush();
  makeKeysOnSignIn();
  loadSession().catch(() => me.set(null));
}
loadLanguage().then(
  () => render(embedded ? <EmbeddedSite /> : <Site />, document.getElementById("page") as HTMLElement),
  () => reloadWhenOnline(),
);
