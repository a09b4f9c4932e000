// What a tournament's page shows because it is an evening of a series. None of it is fetched during a round.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Entrant, type EveningLinks, type EventSeries, me, type Tournament, useQuery } from "../../api";
import { ActionButton, Button, Card, ErrorMessage, LinkButton, Loading, useAttempt, useRows } from "../../components";
import { dotted, t } from "../../i18n";
import { timeName } from "../tournament/dates/times";
import { directs, isLive } from "../tournament/tournament";
import { type LiveTournament, useEntrants } from "../tournament/useTournament";
import { RunAgain } from "./RunAgain";
import { isToCome } from "./series";

function useEveningLinks(tournament: Tournament, wanted: boolean) {
  const links = useQuery<EveningLinks>(wanted && tournament.in_series ? `tournaments/${tournament.id}/evening` : null);
  const viewer = me.use()?.id;
  useEffect(() => void (links.answer && links.refresh()), [viewer]);
  return links;
}

/** Once it is over, the way on to the next evening. */
export function NextEveningCard({ tournament }: { tournament: LiveTournament }) {
  const over = !isLive(tournament);
  const links = useEveningLinks(tournament, over).answer;
  // After a skipped week the next evening has a date, but no page yet.
  const series = useQuery<EventSeries>(
    links && !links.next && tournament.series ? `series/${tournament.series}` : null,
  ).answer;
  const week = series?.weeks.find(({ skipped, made }) => !skipped && !made);
  if (links?.next)
    return (
      <section class="card next unprinted" aria-label={t("series.nextEvening")}>
        <div>
          <h2>{t("series.nextEvening")}</h2>
          <p>{links.next.at ? timeName(links.next.at) : t("series.noStartTime")}</p>
        </div>
        <LinkButton label={t("series.openEvening")} tone="primary" href={`/t/${links.next.id}`} />
      </section>
    );
  if (over && series?.next_made_at && week && !series.evenings.some(isToCome))
    return (
      <section class="card next unprinted" aria-label={t("series.nextEvening")}>
        <div>
          <h2>{t("series.nextEvening")}</h2>
          <p>{dotted(timeName(week.starts_at), t("series.entryOpens", { time: timeName(series.next_made_at) }))}</p>
        </div>
      </section>
    );
  const offered = tournament.status === "final" && directs(tournament) && (!tournament.in_series || links);
  if (!offered || links?.is_copied_next) return null;
  return (
    <div class="row unprinted">
      <RunAgain tournament={tournament} tone="primary" />
    </div>
  );
}

/** On the Manage tab. */
export function SeriesCard({ tournament }: { tournament: LiveTournament }) {
  const links = useEveningLinks(tournament, true).answer;
  return (
    <Card title={t("series.series")}>
      <p class="faint">{t(links?.is_copied_next ? "series.copiedFromThis" : "series.intro")}</p>
      <div class="row">
        {!links?.is_copied_next && links?.next?.status !== "entry" && <RunAgain tournament={tournament} />}
        {tournament.series && <LinkButton label={t("series.manage")} href={`/s/${tournament.series}/manage`} />}
      </div>
    </Card>
  );
}

/** One tap for someone whose line was copied from an earlier evening. Anyone else is shown the `children`. */
export function ComeBack({ tournament, children }: { tournament: LiveTournament; children: ComponentChildren }) {
  const known = Boolean(me.use()) && tournament.in_series;
  const { answer, error } = useEveningLinks(tournament, known);
  if (known && !answer && !error) return <Loading />;
  if (!answer?.yours) return <>{children}</>;
  return (
    <>
      <div>
        <h2>{t("series.welcomeBack", { name: answer.yours.name })}</h2>
        <p>{t("series.comeBackNote")}</p>
      </div>
      <div class="row">
        <ActionButton label={t("series.coming")} tone="primary" run={() => tournament.enter()} />
      </div>
    </>
  );
}

/** On real boards, a director checks in the copied names of those who have come. */
export function WhoIsHere({ tournament }: { tournament: LiveTournament }) {
  const wanted = tournament.in_series && tournament.in_person && tournament.status === "entry" && directs(tournament);
  const entrants = useEntrants(tournament, wanted).answer?.entrants ?? [];
  // A name stays where it is once it is chosen, or the next press would land on its neighbour.
  const shown = useRef(new Set<number>()).current;
  for (const { number, status } of entrants) if (status === "invited") shown.add(number);
  const names = entrants.filter(({ number }) => shown.has(number)).sort((a, b) => a.name.localeCompare(b.name));
  const { rows, search, more } = useRows(names, ({ name }) => name);
  if (!wanted || !names.length) return null;
  return (
    <Card title={t("series.whoIsHere")} tone="unprinted">
      <p class="faint">{t("series.whoIsHereNote")}</p>
      {search}
      <div class="row">
        {rows.map((entrant) => (
          <NameToggle key={entrant.number} tournament={tournament} entrant={entrant} />
        ))}
      </div>
      {more}
    </Card>
  );
}

function NameToggle({ tournament, entrant }: { tournament: LiveTournament; entrant: Entrant }) {
  const { attempt, error } = useAttempt();
  const { status, number, name } = entrant;
  const isHere = status === "ready" || status === "waiting";
  const action = isHere ? "withdraw" : status === "withdrawn" ? "reinstate" : "check-in";
  const press = () => attempt(() => tournament.send(`entrants/${number}/${action}`));
  return (
    <>
      <Button label={name} aria-pressed={isHere} onClick={press} />
      <ErrorMessage error={error} />
    </>
  );
}
