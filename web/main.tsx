import "./styles/base.css";
import "./components/components.css";
import "./features/lobby/lobby.css";
import "./features/match/match.css";
import "./features/tournament/tournament.css";
import "./features/disputes/disputes.css";
import "./features/bots/bots.css";
import "./features/broadcast/broadcast.css";
import "./styles/print.css";
import { type FunctionComponent, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { findMe, me } from "./api/session";
import { Problem } from "./api/shapes";
import { Refusal } from "./components/forms";
import { Header } from "./components/Header";
import { lazy } from "./components/lazy";
import { Notice } from "./components/PageStatus";
import { framed } from "./embedded";
import { Lobby } from "./features/lobby/LobbyPage";
import { type Language, language, setLanguage } from "./i18n";
import { followLinks, path } from "./router";

type Pages = [RegExp, FunctionComponent<{ id: string; tab: string }>][];

// The gateway has the same lists, to tell a page from a 404.
const PAGES: Pages = [
  [/^\/$/, Lobby],
  [/^\/m\/([\w-]+)$/, lazy(async () => (await import("./features/match/MatchPage")).Match)],
  [/^\/m\/([\w-]+)\/replay$/, lazy(async () => (await import("./features/match/ReplayPage")).MatchReplay)],
  [/^\/replay$/, lazy(async () => (await import("./features/match/ReplayPage")).FileReplay)],
  [/^\/rules\/(\w+)$/, lazy(async () => (await import("./features/lobby/RulesPage")).Rules)],
  [/^\/account$/, lazy(async () => (await import("./features/account/AccountPage")).Account)],
  [/^\/p\/(\w+)$/, lazy(async () => (await import("./features/account/ProfilePage")).Profile)],
  [/^\/ratings$/, lazy(async () => (await import("./features/ratings/RatingsPage")).Ratings)],
  [/^\/archive$/, lazy(async () => (await import("./features/archive/ArchivePage")).Archive)],
  [/^\/cases$/, lazy(async () => (await import("./features/disputes/CasesPage")).Cases)],
  [/^\/cases\/(\w+)$/, lazy(async () => (await import("./features/disputes/CasePage")).Case)],
  [/^\/analysis$/, lazy(async () => (await import("./games/boop/analysis/AnalysisPage")).Analysis)],
  [/^\/t$/, lazy(async () => (await import("./features/tournament/TournamentsPage")).Tournaments)],
  [/^\/t\/new$/, lazy(async () => (await import("./features/tournament/settings/NewTournamentPage")).NewTournament)],
  [/^\/t\/([\w-]+)\/watch$/, lazy(async () => (await import("./features/broadcast/BroadcastPage")).Broadcast)],
  [/^\/t\/([\w-]+)(?:\/(\w+))?$/, lazy(async () => (await import("./features/tournament/TournamentPage")).Tournament)],
];

const FRAMED: Pages = [
  [/^\/embed\/([\w-]+)$/, lazy(async () => (await import("./features/broadcast/EmbedPage")).Embed)],
  [
    /^\/overlay\/([\w-]+)\/(board|players|standings)$/,
    lazy(async () => (await import("./features/broadcast/OverlayPage")).Overlay),
  ],
];

function Page({ at }: { at: string }) {
  for (const [pattern, Shown] of framed ? FRAMED : PAGES) {
    const [found, id = "", tab = ""] = pattern.exec(at) ?? [];
    // A page lives on from one of its tabs to another.
    if (found) return <Shown key={id} id={id} tab={tab} />;
  }
  const error = new Problem({ code: "not_found" });
  return framed ? <Refusal error={error} /> : <Notice error={error} />;
}

function Site() {
  const [spoken, setSpoken] = useState(language());
  const [at, known] = [path.use(), me.use() !== undefined];
  useLayoutEffect(() => {
    document.documentElement.lang = spoken;
  }, [spoken]);
  function speak(chosen: Language) {
    setLanguage(chosen);
    setSpoken(chosen);
  }
  return (
    <>
      <Header onLanguage={speak} />
      <main id="main" tabIndex={-1}>
        {known ? <Page key={spoken} at={at} /> : <Notice />}
      </main>
    </>
  );
}

function Framed() {
  return (
    <main class={path.get().startsWith("/overlay/") ? "framed transparent" : "framed"}>
      <Page at={path.get()} />
    </main>
  );
}

if (framed) {
  document.documentElement.lang = language();
  me.set(null);
} else {
  followLinks();
  findMe().catch(() => me.set(null));
}
render(framed ? <Framed /> : <Site />, document.getElementById("page") as HTMLElement);
