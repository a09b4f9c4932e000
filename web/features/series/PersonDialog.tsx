import { useState } from "preact/hooks";
import { type EveningResult, Problem, type SeasonRow, type SeasonTable } from "../../api";
import { ActionButton, Button, Dialog, Form, Select } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { formatScore } from "../tournament/format";
import type { LiveSeries } from "./series";

export const placeWords = ({ place, shared_by }: EveningResult): string =>
  place === null
    ? t("entrant.status.disqualified")
    : dotted(t("result.place", { place }), shared_by > 1 && t("series.sharedBy", { count: shared_by }));

const entryOf = ({ evening, entrant }: EveningResult) => ({ evening, entrant });

/** One person's evenings. A director says here who is who. */
export function PersonDialog(props: { series: LiveSeries; table: SeasonTable; row: SeasonRow; onClose(): void }) {
  const { series, table, row, onClose } = props;
  const [chosen, setChosen] = useState(-1);
  const played = new Set(row.results.map(({ evening }) => evening));
  const others = table.rows
    .filter((other) => !other.results.some(({ evening }) => played.has(evening)))
    .sort((one, other) => one.name.localeCompare(other.name));
  const correct = (kind: string, results: EveningResult[]) =>
    series.send("POST", "corrections", { kind, entries: results.map(entryOf) }).then(onClose);
  async function join() {
    const other = others[chosen];
    if (!other) throw new Problem({ code: "no_other_name" });
    await correct("join", [...row.results.slice(-1), ...other.results.slice(-1)]);
  }
  return (
    <Dialog title={row.name} onClose={onClose}>
      <ul class="evenings">
        {row.results.map((result) => (
          <li key={result.evening}>
            <span>
              <a href={`/t/${result.evening}/standings`}>
                {dateOf(table.evenings.find(({ id }) => id === result.evening)?.at ?? 0, false)}
              </a>
              {dotted(
                placeWords(result),
                t("series.points", { points: formatScore(result.points) }),
                result.dropped && t("series.dropped"),
              )}
            </span>
            {series.directs && row.results.length > 1 && (
              <ActionButton
                label={t("series.someoneElse")}
                warning={t("series.someoneElseWarning")}
                run={() => correct("part", [result])}
              />
            )}
          </li>
        ))}
      </ul>
      {series.directs && others.length > 0 ? (
        <Form submit={t("series.join")} onSubmit={join} onCancel={onClose} cancelLabel={t("tournament.close")}>
          <Select
            label={t("series.samePersonAs")}
            options={[
              [-1, "—"],
              ...others.map((other, index): [number, string] => [
                index,
                dotted(other.name, t("series.points", { points: formatScore(other.points) })),
              ]),
            ]}
            value={chosen}
            onChange={setChosen}
          />
          <p class="faint">{t("series.joinNote")}</p>
        </Form>
      ) : (
        <div class="row">
          <Button label={t("tournament.close")} onClick={onClose} />
        </div>
      )}
    </Dialog>
  );
}
