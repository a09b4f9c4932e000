import type { ComponentType } from "preact";
import { Problem } from "../../api/shapes";
import { Refusal } from "../../components/forms";
import { Icon } from "../../components/Icon";
import { lazy } from "../../components/lazy";
import { Notice } from "../../components/PageStatus";
import { phrasebook } from "../../i18n";
import { words as common } from "../../i18n/format";
import { useTitle } from "../../router";
import { Calls } from "../disputes/CaseList";
import { Join } from "./AcceptInvitation";
import { Announcements } from "./Announcements";
import { Outlook } from "./Countdown";
import { NextStep } from "./director/NextStep";
import { billOf, names, phraseFor } from "./format";
import { Yours } from "./MyStatus";
import { directs, isKnockout, officiates } from "./shapes";
import { About } from "./tabs/About";
import { Bracket } from "./tabs/Bracket";
import { Entrants } from "./tabs/Entrants";
import { Pairings } from "./tabs/Pairings";
import { Standings } from "./tabs/Standings";
import { Minutes } from "./tabs/TournamentLog";
import { useSummons } from "./useTableRedirect";
import { type Followed, useTournament } from "./useTournament";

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

const PANES: Record<string, ComponentType<{ event: Followed }>> = {
  bracket: Bracket,
  standings: Standings,
  pairings: Pairings,
  players: Entrants,
  about: About,
  log: Minutes,
  join: Join,
  desk: lazy(async () => (await import("./director/DirectorTab")).Desk),
  settings: lazy(async () => (await import("./director/DirectorTab")).Settings),
  links: lazy(async () => (await import("./director/InvitationCards")).Slips),
};

function tabsOf(event: Followed): (keyof typeof tabs)[] {
  const play = event.status === "entry" ? [] : (["standings", "pairings"] as const);
  return [
    ...(play.length && isKnockout(event) ? (["bracket"] as const) : []),
    ...play,
    "players",
    "about",
    "log",
    ...(officiates(event) ? (["desk"] as const) : []),
  ];
}

export function Tournament({ id, tab }: { id: string; tab: string }) {
  const { event, error } = useTournament(id);
  useSummons(event);
  if (!event) return <Notice error={error} />;
  return (
    <>
      <div role="alert">{error ? <p class="banner">{common.reconnecting}</p> : null}</div>
      <Hall event={event} tab={tab || (tabsOf(event)[0] ?? "")} />
    </>
  );
}

function Hall({ event, tab }: { event: Followed; tab: string }) {
  useTitle(phraseFor(tabs, tab), event.name);
  const Pane = phraseFor(PANES, tab);
  const backstage = tab === "settings" || tab === "links";
  const barred = backstage ? !directs(event) : tab === "desk" && !officiates(event);
  const inRound = event.status === "running" && event.round > 0 && event.format !== "arena";
  return (
    <div class="stack hall" data-tab={tab}>
      <div class="marquee">
        <h1>
          <bdi>{event.name}</bdi>
        </h1>
        <p class="faint">{billOf(event)}</p>
        <p class="row unprinted">
          <span class="badge" data-status={event.status}>
            {inRound
              ? names.round(event.round) + (event.planned_rounds ? words.of(event.planned_rounds) : "")
              : names[event.status]}
          </span>
          <Outlook event={event} />
          {event.status !== "cancelled" && (
            <a class="to-broadcast" href={`/t/${event.id}/watch`}>
              <Icon name="eye" /> {names.broadcast}
            </a>
          )}
        </p>
      </div>
      {tab !== "join" && (
        <>
          <Announcements event={event} />
          {officiates(event) && <Calls tournament={event.id} />}
          {directs(event) && <NextStep event={event} tab={tab} />}
          <Yours event={event} />
          <nav class="sections unprinted" aria-label={words.sections}>
            {tabsOf(event).map((name) => (
              <a
                key={name}
                href={`/t/${event.id}/${name}`}
                aria-current={name === (backstage ? "desk" : tab) && "page"}
              >
                {tabs[name]}
              </a>
            ))}
          </nav>
        </>
      )}
      {Pane && !barred ? (
        <Pane event={event} />
      ) : (
        <Refusal error={new Problem({ code: barred ? "forbidden" : "not_found" })} />
      )}
    </div>
  );
}
