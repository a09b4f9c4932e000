import type { Correction, SeasonTable } from "../../api";
import { ActionButton, DownloadLink } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import type { LiveSeries } from "./series";

/** What the table follows from: the evenings' records, and the directors' word on who is who. */
export function Proof({ series, table }: { series: LiveSeries; table: SeasonTable }) {
  return (
    <>
      {table.corrections.length > 0 && (
        <ul class="evenings" aria-label={t("series.corrections")}>
          {table.corrections.map((correction) => (
            <li key={correction.number}>
              <span>
                {correctionWords(series, correction)}
                <span class="faint">
                  {dotted(correction.by.name, dateOf(correction.at, false), !correction.holds && t("series.joinVoid"))}
                </span>
              </span>
              {series.directs && (
                <span class="unprinted">
                  <ActionButton
                    label={t(correction.kind === "join" ? "series.partAgain" : "series.undo")}
                    run={() => series.send("DELETE", `corrections/${correction.number}`)}
                  />
                </span>
              )}
            </li>
          ))}
        </ul>
      )}
      <details class="unprinted">
        <summary>{t("series.check")}</summary>
        <div class="stack">
          <p>{t("series.checkNote")}</p>
          <code>fairtable season season.json *.jsonl</code>
          <div class="row">
            <DownloadLink
              label="season.json"
              download="season.json"
              route={`series/${series.id}/seasons/${table.number}`}
            />
            {table.evenings.map((evening) => (
              <DownloadLink
                key={evening.id}
                label={t("series.recordOf", { date: dateOf(evening.at, false) })}
                route={`tournaments/${evening.id}/bundle`}
              />
            ))}
          </div>
        </div>
      </details>
    </>
  );
}

function correctionWords({ evenings }: LiveSeries, { kind, entries }: Correction): string {
  const [first = "", second = ""] = entries.map((entry) => {
    const at = evenings.find(({ id }) => id === entry?.evening)?.at;
    return entry ? `${entry.name}${at ? ` (${dateOf(at, false)})` : ""}` : t("series.entryNotShown");
  });
  return kind === "join" ? t("series.joined", { first, second }) : t("series.parted", { name: first });
}
