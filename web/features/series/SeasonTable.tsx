import { useEffect, useState } from "preact/hooks";
import { type EveningResult, type SeasonRow, type SeasonTable as Table, useQuery } from "../../api";
import { DataTable, DownloadLink, LoadingOrError, PrintButton, Select, TaggedName, useRows } from "../../components";
import { dotted, listed, t } from "../../i18n";
import { formatScore } from "../tournament/format";
import { PersonDialog, placeWords } from "./PersonDialog";
import { Proof } from "./Proof";
import { EVERY, type LiveSeries, seasonName, shortDate } from "./series";

export function SeasonTable(props: { series: LiveSeries; number: number; onChoose(season: number): void }) {
  const { series, number } = props;
  const route = `series/${series.id}/seasons/${number}`;
  const { answer: table, error, refresh } = useQuery<Table>(route, EVERY);
  const [opened, setOpened] = useState<SeasonRow>();
  useEffect(() => void (series.changes && refresh()), [series.changes]);
  const yours = new Set(series.yours.map(({ evening, entrant }) => `${evening} ${entrant}`));
  const isOwn = (row: SeasonRow) => row.results.some(({ evening, entrant }) => yours.has(`${evening} ${entrant}`));
  const { rows, search, more } = useRows(table?.rows ?? [], (row) => row.name, isOwn);
  if (!table) return <LoadingOrError error={error} />;

  const title = dotted(seasonName(table), table.final && t("series.finalTable"));
  const headings = table.evenings.map((evening) => (
    <a key={evening.id} href={`/t/${evening.id}/standings`} title={evening.name}>
      {shortDate(evening.at)}
      {!evening.final && "*"}
    </a>
  ));
  const results = table.rows.flatMap((row) => row.results);
  const repeated = series.directs ? repeatedNames(table.rows) : [];
  return (
    <section class="card stack" aria-label={t("series.seasonTable")}>
      <div class="row tools">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        {series.seasons.length > 1 && (
          <span class="unprinted">
            <Select
              label={t("series.season")}
              quiet
              options={series.seasons.map((season) => [season.number, seasonName(season)])}
              value={number}
              onChange={props.onChoose}
            />
          </span>
        )}
        {search}
        {table.rows.length > 0 && <DownloadLink label="CSV" tone="unprinted" route={`${route}/export.csv`} />}
        {table.rows.length > 0 && <PrintButton />}
      </div>
      {repeated.length > 0 && (
        <p class="hint unprinted">{t("series.namesakes", { names: listed(repeated.slice(0, 5)) })}</p>
      )}
      {table.rows.length ? (
        <DataTable
          class="sheet season"
          style={{ "--evenings": table.evenings.length }}
          scrollLabel={title}
          columns={[t("common.place"), { text: t("common.name") }, t("tournament.points"), ...headings]}
        >
          {rows.map((row) => (
            <tr key={`${row.results[0]?.evening} ${row.results[0]?.entrant}`} class={isOwn(row) ? "own" : ""}>
              <td>
                <span class="rank" data-medal={table.final && row.rank}>
                  {row.rank}
                </span>
              </td>
              <th scope="row" class="name">
                <button type="button" class="plain" onClick={() => setOpened(row)}>
                  <TaggedName id={row.player} name={row.name} />
                </button>
              </th>
              <td>
                <b>{formatScore(row.points)}</b>
              </td>
              {table.evenings.map(({ id }) => (
                <ResultCell key={id} result={row.results.find(({ evening }) => evening === id)} />
              ))}
            </tr>
          ))}
        </DataTable>
      ) : (
        <p>{t("series.noResults")}</p>
      )}
      {more}
      <p class="faint">
        {[
          t("series.pointsRule", { points: table.points.join(", "), last: table.points.at(-1) ?? 0 }),
          table.best ? t("series.bestCount", { count: table.best }) : t("series.allCount"),
          results.some(({ dropped }) => dropped) && t("series.droppedNote"),
          results.some(({ place }) => place === null) && t("series.disqualifiedNote"),
          table.evenings.some(({ final }) => !final) && t("series.provisionalNote"),
        ]
          .filter(Boolean)
          .join(" ")}
      </p>
      {series.directs && table.rows.length > 1 && <p class="faint unprinted">{t("series.joinHint")}</p>}
      {table.rows.length > 0 && <Proof series={series} table={table} />}
      {opened && <PersonDialog series={series} table={table} row={opened} onClose={() => setOpened(undefined)} />}
    </section>
  );
}

/** Names with several rows that could be joined, since they never played in the same evening. */
function repeatedNames(rows: SeasonRow[]): string[] {
  const evenings = new Map<string, string[][]>();
  for (const { name, results } of rows)
    evenings.set(name, [...(evenings.get(name) ?? []), results.map(({ evening }) => evening)]);
  return [...evenings]
    .filter(([, played]) => played.length > 1 && new Set(played.flat()).size === played.flat().length)
    .map(([name]) => name);
}

function ResultCell({ result }: { result: EveningResult | undefined }) {
  if (!result) return <td class="faint">·</td>;
  const points = result.place === null ? "×" : formatScore(result.points);
  return (
    <td class={result.dropped ? "faint" : ""} title={placeWords(result)}>
      {result.dropped ? `(${points})` : points}
    </td>
  );
}
