import { useState } from "preact/hooks";
import type { ListedEvening } from "../../api";
import { Badge, Card, CopyLink, LinkButton, lazy, PageStatus, ReconnectingBanner } from "../../components";
import { dotted, listed, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { useTitle } from "../../router";
import { timeName } from "../tournament/dates/times";
import { SeasonTable } from "./SeasonTable";
import { isToCome, type LiveSeries, useSeries, weeklyWords } from "./series";

const ManageSeries = lazy(async () => (await import("./ManageSeries")).ManageSeries);

export function SeriesPage({ id, tab }: { id: string; tab: string }) {
  const { series, error } = useSeries(id);
  const [chosen, setChosen] = useState(0);
  useTitle(series?.name);
  if (!series) return <PageStatus error={error} />;
  const season = chosen && chosen <= series.seasons.length ? chosen : seasonInPlay(series);
  const manages = series.directs && tab === "manage";
  return (
    <div class="stack tournament series">
      <ReconnectingBanner shown={Boolean(error)} />
      <div class="tournament-header">
        <h1>
          <bdi>{series.name}</bdi>
        </h1>
        <p class="faint">
          {dotted(
            series.weekly ? weeklyWords(series.weekly) : t("series.series"),
            t("series.organisedBy", { name: series.organiser.name }),
            series.private && t("common.unlisted"),
          )}
        </p>
      </div>
      <NextEvening series={series} />
      {series.directs && (
        <nav class="sections unprinted" aria-label={t("series.series")}>
          <a href={`/s/${id}`} aria-current={!manages && "page"}>
            {t("series.seasonTable")}
          </a>
          <a href={`/s/${id}/manage`} aria-current={manages && "page"}>
            {t("tournament.tab.desk")}
          </a>
        </nav>
      )}
      {manages ? (
        <ManageSeries series={series} />
      ) : (
        <>
          <SeasonTable series={series} number={season} onChoose={setChosen} />
          <PastEvenings series={series} season={season} />
          <div class="unprinted">
            <CopyLink label={t("series.link")} to={`/s/${id}`} />
          </div>
        </>
      )}
    </div>
  );
}

/** A season that has just begun has no table, so the one before it is shown until then. */
const seasonInPlay = ({ evenings }: LiveSeries): number =>
  Math.max(1, ...evenings.filter(({ winners, hidden }) => winners.length && !hidden).map(({ season }) => season));

function NextEvening({ series }: { series: LiveSeries }) {
  const toCome = series.evenings.filter(isToCome);
  const week = series.weeks.find(({ skipped }) => !skipped);
  const skipped = series.weeks.filter((each) => each.skipped).map(({ starts_at }) => dateOf(starts_at, false));
  return (
    <Card title={t("series.nextEvening")} tone="yours unprinted">
      {toCome.map((evening) => (
        <div key={evening.id} class="row spread">
          <p>
            <b>{evening.at ? timeName(evening.at) : t("series.noStartTime")}</b>
            <span class="faint">
              {" · "}
              {dotted(t(`tournament.status.${evening.status}`), t("series.confirmed", { count: evening.players }))}
            </span>
          </p>
          <LinkButton label={t("series.openEvening")} tone="primary" href={`/t/${evening.id}`} />
        </div>
      ))}
      {!toCome.length && !week && <p>{t("series.nonePlanned")}</p>}
      {!toCome.length && week && (
        <p>
          <b>{timeName(week.starts_at)}</b>
          {!week.made && series.next_made_at && (
            <span class="faint"> · {t("series.entryOpens", { time: timeName(series.next_made_at) })}</span>
          )}
        </p>
      )}
      {skipped.length > 0 && <p class="faint">{t("series.noEveningOn", { dates: listed(skipped) })}</p>}
      {series.stopped && (
        <p class="hint">{t(`series.stopped.${series.stopped.reason}`, { date: dateOf(series.stopped.at, false) })}</p>
      )}
    </Card>
  );
}

function PastEvenings({ series, season }: { series: LiveSeries; season: number }) {
  const isSkipped = ({ status, at }: ListedEvening) =>
    status === "cancelled" && series.weeks.some((week) => week.starts_at === at);
  const past = series.evenings
    .filter((each) => each.season === season && !isToCome(each) && !isSkipped(each))
    .reverse();
  if (!past.length) return null;
  return (
    <Card title={t("series.pastEvenings")}>
      <ul class="evenings">
        {past.map((evening) => (
          <li key={evening.id}>
            <span>
              <a href={`/t/${evening.id}`}>
                <bdi>{dotted(evening.at && dateOf(evening.at, false), evening.name)}</bdi>
              </a>
              {evening.winners.length > 0 && (
                <span>
                  {t("series.wonBy", { count: evening.winners.length, names: listed(evening.winners) })}
                  <span class="faint"> · {t("common.playerCount", { count: evening.players })}</span>
                </span>
              )}
              {evening.hidden && <span class="faint">{t("series.hiddenEvening")}</span>}
            </span>
            {evening.status !== "final" && (
              <Badge status={evening.status} label={t(`tournament.status.${evening.status}`)} />
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
