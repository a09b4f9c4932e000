import { Fragment } from "preact";
import type { TiebreakWorking as Answer, Cell, Standing, TiebreakTerm, Tournament } from "../../../api";
import { Button, DataTable, Dialog, LoadingOrError } from "../../../components";
import { dotted, t } from "../../../i18n";
import { formatNumber, formatScore } from "../format";
import { traits } from "../tournament";
import { useTournamentQuery } from "../useTournament";
import { tiebreak } from "./tiebreaks";

export const opponentsIn = (cell: Cell, field: Map<number, Standing>): string =>
  dotted(
    cell.opponents.map((number) => field.get(number)?.name).join(", "),
    cell.kind !== "played" && t(`standings.result.${cell.kind}`),
  );

/** One player's card: their games, and each tie-break opponent by opponent. */
export function TiebreakDetails(props: {
  tournament: Tournament;
  row: Standing;
  field: Map<number, Standing>;
  onClose(): void;
}) {
  const { tournament, row, field } = props;
  const { answer, error } = useTournamentQuery<Answer>(tournament, `standings/${row.number}`);
  const firstColumns = [t("common.round"), { text: t("standings.opponent") }];
  const tableOf = (terms: TiebreakTerm[]) =>
    terms.length > 0 && (
      <DataTable columns={[...firstColumns, t("standings.score"), t("standings.counts")]}>
        {terms.map(lineOf)}
      </DataTable>
    );
  return (
    <Dialog title={row.name} onClose={props.onClose}>
      <div class="row spread">
        <p>
          {t("standings.placeNumber", { number: row.rank })} · {t("tournament.points")}:{" "}
          <b>{formatScore(row.points)}</b>
        </p>
        <Button label={t("tournament.close")} onClick={props.onClose} />
      </div>
      <DataTable columns={[...firstColumns, t("tournament.points")]}>
        {row.cells.map((cell, index) => (
          <tr key={index}>
            <td>{traits(tournament).in_rounds ? cell.round : index + 1}</td>
            <td class="name">
              {cell.match ? <a href={`/m/${cell.match}`}>{opponentsIn(cell, field)}</a> : opponentsIn(cell, field)}
            </td>
            <td>{cell.kind === "playing" ? "…" : formatScore(cell.points)}</td>
          </tr>
        ))}
      </DataTable>
      {!answer && <LoadingOrError error={error} />}
      {answer?.tiebreaks.map(({ name, value, terms, again }) => (
        <section key={name} class="tiebreak-details" aria-label={tiebreak(name).title}>
          <h3>
            {tiebreak(name).title}: {formatNumber(value)}
          </h3>
          <p class="faint">{tiebreak(name).meaning}</p>
          {tableOf(terms)}
          {again.map((sum, index) => (
            <Fragment key={index}>
              <h4>
                {t("standings.appliedAgain")}: {formatNumber(sum.value)}
              </h4>
              <p class="faint">{t("standings.appliedAgainNote")}</p>
              {tableOf(sum.terms)}
            </Fragment>
          ))}
        </section>
      ))}
      {row.player && <a href={`/p/${row.player}`}>{t("standings.profile")}</a>}
    </Dialog>
  );
}

function lineOf(term: TiebreakTerm, index: number) {
  return (
    <tr key={index}>
      <td>{term.round}</td>
      <td class="name">
        <bdi>{term.basis === "dummy" ? t("standings.dummyOpponent") : (term.opponent?.name ?? "—")}</bdi>
        {term.basis === "adjusted" && <span class="faint"> ({t("standings.adjustedNote")})</span>}
        {term.cut && <span class="faint"> ({t("standings.cut")})</span>}
      </td>
      <td>{formatNumber(term.score)}</td>
      <td>{term.cut ? <s>{formatNumber(term.value)}</s> : formatNumber(term.value)}</td>
    </tr>
  );
}
