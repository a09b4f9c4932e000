import { Dialog } from "../../../components/Dialog";
import { LoadingOrError } from "../../../components/longTables";
import { phrasebook } from "../../../i18n";
import { formatNumber, formatScore, names } from "../format";
import type { Working as Answer, Cell, Standing, Term, Tournament } from "../shapes";
import { useTournamentQuery } from "../useTournament";
import { tiebreak } from "./tiebreaks";

const words = phrasebook({
  place: [(n: number) => `Place ${n}`, (n: number) => `${n}-е место`],
  round: ["Round", "Тур"],
  opponent: ["Opponent", "Соперник"],
  theirs: ["Score", "Очки"],
  adds: ["Counts", "В зачёт"],
  cut: ["cut", "отброшено"],
  adjusted: ["their unplayed last rounds count as draws", "несыгранные последние туры считаются ничьими"],
  dummy: ["Unplayed: a stand-in opponent", "Без игры: условный соперник"],
  profile: ["Profile", "Профиль"],
});

export const kinds = phrasebook({
  played: ["Played", "Сыграно"],
  playing: ["Being played", "Идёт игра"],
  forfeit_win: ["Won by forfeit", "Победа без игры"],
  no_show: ["Did not come", "Неявка"],
  annulled: ["Annulled", "Аннулировано"],
  pairing_bye: ["Bye", "Без пары"],
  requested_bye: ["Requested bye", "Пропуск по заявке"],
  absent: ["Not paired", "Вне жеребьёвки"],
});

export const opponentsIn = (cell: Cell, field: Map<number, Standing>): string =>
  [cell.opponents.map((number) => field.get(number)?.name).join(", "), cell.kind !== "played" && kinds[cell.kind]]
    .filter(Boolean)
    .join(" · ");

/** One player's card: their games, and each tie-break opponent by opponent. */
export function TiebreakDetails(props: {
  tournament: Tournament;
  row: Standing;
  field: Map<number, Standing>;
  onClose(): void;
}) {
  const { tournament, row, field } = props;
  const { answer, error } = useTournamentQuery<Answer>(tournament, `standings/${row.number}`);
  return (
    <Dialog title={row.name} onClose={props.onClose}>
      <div class="row spread">
        <p>
          {words.place(row.rank)} · {names.points}: <b>{formatScore(row.points)}</b>
        </p>
        <button type="button" class="button" onClick={props.onClose}>
          {names.close}
        </button>
      </div>
      <table class="sheet">
        <Headings figures={[names.points]} />
        <tbody>
          {row.cells.map((cell, index) => (
            <tr key={index}>
              <td>{tournament.format === "arena" ? index + 1 : cell.round}</td>
              <td class="name">
                {cell.match ? <a href={`/m/${cell.match}`}>{opponentsIn(cell, field)}</a> : opponentsIn(cell, field)}
              </td>
              <td>{cell.kind === "playing" ? "…" : formatScore(cell.points)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!answer && <LoadingOrError error={error} />}
      {answer?.tiebreaks.map(({ name, value, terms }) => (
        <section key={name} class="working" aria-label={tiebreak(name).title}>
          <h3>
            {tiebreak(name).title}: {formatNumber(value)}
          </h3>
          <p class="faint">{tiebreak(name).meaning}</p>
          {terms.length > 0 && (
            <table class="sheet">
              <Headings figures={[words.theirs, words.adds]} />
              <tbody>{terms.map(lineOf)}</tbody>
            </table>
          )}
        </section>
      ))}
      {row.player && <a href={`/p/${row.player}`}>{words.profile}</a>}
    </Dialog>
  );
}

function Headings({ figures }: { figures: string[] }) {
  return (
    <thead>
      <tr>
        <th>{words.round}</th>
        <th class="name">{words.opponent}</th>
        {figures.map((heading) => (
          <th key={heading}>{heading}</th>
        ))}
      </tr>
    </thead>
  );
}

function lineOf(term: Term, index: number) {
  return (
    <tr key={index}>
      <td>{term.round}</td>
      <td class="name">
        <bdi>{term.basis === "dummy" ? words.dummy : (term.opponent?.name ?? "—")}</bdi>
        {term.basis === "adjusted" && <span class="faint"> ({words.adjusted})</span>}
        {term.cut && <span class="faint"> ({words.cut})</span>}
      </td>
      <td>{formatNumber(term.score)}</td>
      <td>{term.cut ? <s>{formatNumber(term.value)}</s> : formatNumber(term.value)}</td>
    </tr>
  );
}
