import { Fragment } from "preact";
import type {
  TiebreakWorking as Answer,
  Cell,
  Named,
  Standing,
  StandingsPage,
  TiebreakTerm,
  Tournament,
} from "../../../api";
import { Button, DataTable, Dialog, LoadingOrError } from "../../../components";
import { dotted, t } from "../../../i18n";
import { formatNumber, formatScore } from "../format";
import { groupName } from "../labels";
import { isRound, placeOfRound, shownRound } from "../stages/progress";
import { useTournamentQuery } from "../useTournament";
import { tiebreak } from "./tiebreaks";

export const opponentsIn = (cell: Cell, field: Map<number, Named>): string =>
  dotted(
    cell.opponents.map((number) => field.get(number)?.name).join(", "),
    cell.kind !== "played" && t(`standings.result.${cell.kind}`),
  );

/** One player's card: their games, and each tie-break opponent by opponent. */
export function TiebreakDetails(props: { tournament: Tournament; stage: number; row: Standing; onClose(): void }) {
  const { tournament, stage } = props;
  const query = `limit=0&cells=true&entrant=${props.row.number}&stage=${stage}`;
  const games = useTournamentQuery<StandingsPage>(tournament, "standings/page", query).answer;
  const row = games?.own ?? props.row;
  const field = new Map(games?.opponents.map((opponent) => [opponent.number, opponent]));
  const { answer, error } = useTournamentQuery<Answer>(tournament, `standings/${row.number}`, `stage=${stage}`);
  const roundsBefore = (tournament.stage_progress[stage - 1]?.first_round ?? 1) - 1;
  const firstColumns = [t("common.round"), { text: t("standings.opponent") }];
  const tableOf = (terms: TiebreakTerm[]) =>
    terms.length > 0 && (
      <DataTable columns={[...firstColumns, t("standings.score"), t("standings.counts")]}>
        {terms.map((term, index) =>
          lineOf({ ...term, round: shownRound(tournament, term.round + roundsBefore) }, index),
        )}
      </DataTable>
    );
  return (
    <Dialog title={row.name} onClose={props.onClose}>
      <div class="row spread">
        <p>
          {dotted(
            stage > 0 && groupName(row.group),
            t("standings.placeNumber", { number: (stage && row.group_rank) || row.rank }),
          )}{" "}
          · {t("tournament.points")}: <b>{formatScore(row.points)}</b>
        </p>
        <Button label={t("tournament.close")} onClick={props.onClose} />
      </div>
      <DataTable columns={[...firstColumns, t("tournament.points")]}>
        {row.cells.map((cell, index) => (
          <tr key={index}>
            <td>{isRound(tournament, cell.round) ? shownRound(tournament, cell.round) : index + 1}</td>
            <td class="name">
              {cell.match ? <a href={`/m/${cell.match}`}>{opponentsIn(cell, field)}</a> : opponentsIn(cell, field)}
            </td>
            <td>{earned(tournament, cell)}</td>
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

function earned(tournament: Tournament, { kind, round, place, points }: Cell): string {
  if (kind === "playing") return "…";
  if (!placeOfRound(tournament, round).playOff) return formatScore(points);
  return dotted(t("stages.playOff"), place && t("result.place", { place }));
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
