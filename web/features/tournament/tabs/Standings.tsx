import { useMemo, useState } from "preact/hooks";
import type { Standings as Answer, Cell, Standing, Tournament } from "../../../api";
import { DataTable, LoadingOrError, PrintButton, RadioGroup, TaggedName, useRows } from "../../../components";
import { t, tIfKnown } from "../../../i18n";
import { formatNumber, formatScore } from "../format";
import { traits } from "../tournament";
import { useTournamentQuery } from "../useTournament";
import { opponentsIn, TiebreakDetails } from "./TiebreakDetails";
import { tiebreak } from "./tiebreaks";

const MARKS: Partial<Record<Cell["kind"], string>> = {
  forfeit_win: "+",
  no_show: "−",
  annulled: "×",
  pairing_bye: "*",
  requested_bye: "†",
};
const LARGEST_GRID = 20;
const LATEST_GAMES = 30;

export function Standings({ tournament }: { tournament: Tournament }) {
  const { answer, error } = useTournamentQuery<Answer>(tournament, "standings");
  const all = answer?.standings ?? [];
  const own = (row: Standing) => row.number === tournament.you?.entrant?.number;
  const { rows, search, more } = useRows(all, (row) => row.name, own);
  const [crossed, setCrossed] = useState(false);
  const [opened, setOpened] = useState(0);
  const field = useMemo(() => new Map(all.map((row, index) => [row.number, { ...row, line: index + 1 }])), [answer]);
  if (!answer) return <LoadingOrError error={error} />;
  if (!all.length) return <p class="card faint">{t("standings.none")}</p>;

  const title = tournament.cancellation
    ? t("standings.whenCancelled")
    : t(answer.final ? "standings.finalStandings" : "standings.provisionalStandings");
  const grid = traits(tournament).all_play_all && all.length <= LARGEST_GRID;
  const byGame = !traits(tournament).plays_every_round;
  const longest = Math.max(...all.map((row) => row.cells.length));
  const columns = Array.from({ length: crossed ? (grid ? all.length : longest) : 0 }, (_, index) => index).slice(
    byGame ? -LATEST_GAMES : 0,
  );
  const cellsAt = (row: Standing, column: number) =>
    grid
      ? row.cells.filter((cell) => cell.opponents[0] === all[column]?.number)
      : row.cells.filter((cell, index) => (byGame ? index : cell.round - 1) === column);
  const marked = Object.entries(MARKS).filter(([kind]) => all.some((row) => row.cells.some((c) => c.kind === kind)));
  const card = field.get(opened);

  const headings = [
    crossed && t("common.rowNumber"),
    t("common.place"),
    { text: t("common.name") },
    ...columns.map((column) => `${column + 1}`),
    t("tournament.points"),
    ...answer.tiebreaks.map(tiebreak).map(({ title, short }) => (
      <abbr key={short} title={title}>
        {short}
      </abbr>
    )),
  ];

  function result(cell: Cell) {
    const earned = cell.kind === "playing" ? "…" : cell.kind === "absent" ? "·" : formatScore(cell.points);
    const against = grid ? "" : cell.opponents.map((number) => field.get(number)?.line).join(" ");
    const Tag = cell.match ? "a" : "span";
    return (
      <Tag class="result" href={cell.match ? `/m/${cell.match}` : undefined} title={opponentsIn(cell, field)}>
        <b data-first={cell.kind === "played" && cell.place === 1 && cell.points > 0.5}>
          {earned}
          {MARKS[cell.kind]}
        </b>
        {against && <small>{against}</small>}
      </Tag>
    );
  }

  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{title}</h2>
        <RadioGroup
          label={t("standings.view")}
          quiet
          options={[
            [false, t("standings.ranking")],
            [true, t("standings.crosstable")],
          ]}
          value={crossed}
          onChange={setCrossed}
        />
        {search}
        <PrintButton />
      </div>
      <DataTable class={crossed ? "sheet crosstable" : "sheet"} scrollLabel={title} columns={headings}>
        {rows.map((row) => (
          <tr key={row.number} class={own(row) ? "own" : ""}>
            {crossed && <td class="faint">{field.get(row.number)?.line}</td>}
            <td>
              <span class="rank" data-medal={answer.final && row.rank}>
                {row.rank}
              </span>
            </td>
            <th scope="row" class="name">
              <button type="button" class="plain" onClick={() => setOpened(row.number)}>
                <TaggedName id={row.player} name={row.name} />
              </button>
              {row.rating !== null && <span class="faint"> {row.rating}</span>}
              {row.status !== "ready" && (
                <span class="faint"> · {String(tIfKnown(`entrant.status.${row.status}`) ?? "")}</span>
              )}
            </th>
            {columns.map((column) => (
              <td key={column} class={grid && all[column] === row ? "cross self" : "cross"}>
                {cellsAt(row, column).map(result)}
              </td>
            ))}
            <td>
              <b>{formatScore(row.points)}</b>
            </td>
            {row.tiebreaks.map((value, index) => (
              <td key={index} class="faint">
                {formatNumber(value)}
              </td>
            ))}
          </tr>
        ))}
      </DataTable>
      {more}
      <p class="faint">
        {[
          ...answer.tiebreaks.map((name) => `${tiebreak(name).short}: ${tiebreak(name).title}`),
          ...(crossed ? marked.map(([kind, mark]) => `${mark} ${tIfKnown(`standings.result.${kind}`)}`) : []),
        ].join(" · ")}
      </p>
      {crossed && !grid && <p class="faint">{t("standings.crosstableHint")}</p>}
      {answer.tiebreaks.length > 0 && <p class="faint unprinted">{t("standings.tiebreakHint")}</p>}
      {card && <TiebreakDetails tournament={tournament} row={card} field={field} onClose={() => setOpened(0)} />}
    </div>
  );
}
