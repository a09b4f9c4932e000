import { useState } from "preact/hooks";
import type { Cell, Standing, StandingsPage, Tournament } from "../../../api";
import { DataTable, LoadingOrError, PrintButton, RadioGroup, Select, TaggedName } from "../../../components";
import { dotted, t, tIfKnown } from "../../../i18n";
import { formatNumber, formatScore } from "../format";
import { groupName } from "../labels";
import { firstBelow, goesThrough, ThroughMark } from "../stages/cutLine";
import { placeOfRound, presentStage, shownRound, stageNumbers, stageTraits, tableInPlay } from "../stages/progress";
import { stageName } from "../stages/words";
import { TeamAndCategory } from "../teams/names";
import { playsDuels } from "../tournament";
import { type StandingsTable, tablesOf } from "./standingsRows";
import { opponentsIn, TiebreakDetails } from "./TiebreakDetails";
import { tiebreak } from "./tiebreaks";
import { useStandingsPage } from "./useStandingsPage";

const MARKS: Partial<Record<Cell["kind"], string>> = {
  forfeit_win: "+",
  no_show: "−",
  annulled: "×",
  pairing_bye: "*",
  requested_bye: "†",
};
const LARGEST_GRID = 20;
const LATEST_GAMES = 30;

/** Whether a crosstable has a column for each opponent, rather than for each round. */
const isGrid = (tournament: Tournament, stage: number, table: StandingsTable): boolean =>
  stageTraits(tournament, stage).all_play_all && playsDuels(tournament, stage) && table.size <= LARGEST_GRID;

export function Standings({ tournament }: { tournament: Tournament }) {
  const begun = presentStage(tournament);
  // A choice holds until another stage begins, or the one chosen is taken back. 0 is the whole tournament.
  const [chosen, choose] = useState<{ begun: number; stage: number }>();
  const stage = begun === 1 ? 1 : chosen?.begun === begun ? chosen.stage : tableInPlay(tournament);
  const [crossAsked, setCrossed] = useState(false);
  // Stages differ in their rounds and their players, so the whole tournament has no crosstable.
  const crossed = crossAsked && stage > 0;
  const [overall, setOverall] = useState(false);
  const [opened, setOpened] = useState<Standing>();
  const byGroup = stage > 0 && stageTraits(tournament, stage).all_play_all && !overall;
  const { answer, error, search, pages, offset, category, filter } = useStandingsPage(
    tournament,
    crossed,
    byGroup,
    begun > 1 ? stage : 0,
  );
  if (!answer) return <LoadingOrError error={error} />;
  if (!answer.total) return <p class="card faint">{t("standings.none")}</p>;

  const [tables, hasGroups] = [tablesOf(answer, byGroup && !category), !category && Boolean(answer.groups?.length)];
  const title = tournament.cancellation
    ? t("standings.whenCancelled")
    : t(answer.final ? "standings.finalStandings" : "standings.provisionalStandings");
  const cells = tables.flatMap(({ rows }) => rows.flatMap((row) => row.cells));
  const marked = Object.entries(MARKS).filter(([kind]) => cells.some((cell) => cell.kind === kind));

  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{dotted(stage > 0 && stageName(tournament, stage), title, category)}</h2>
        {filter}
        {begun > 1 && (
          <Select
            label={t("stages.stage")}
            quiet
            options={[0, ...stageNumbers(begun)].map((one) => [
              one,
              one ? stageName(tournament, one) : t("stages.whole"),
            ])}
            value={stage}
            onChange={(one) => choose({ begun, stage: one })}
          />
        )}
        {hasGroups && (
          <RadioGroup
            label={t("groups.order")}
            quiet
            options={[
              [false, t("groups.byGroup")],
              [true, t("groups.overall")],
            ]}
            value={overall}
            onChange={setOverall}
          />
        )}
        {stage > 0 && (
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
        )}
        {search}
        <PrintButton partial={answer.rows.length < (category ? answer.found : answer.total)} />
      </div>
      {pages}
      {tables.map((table) => (
        <div key={`${offset} ${table.group}`} class={table.group ? "group-table" : "one-table"}>
          {table.group && <h3>{groupName(table.group)}</h3>}
          <Table
            {...{ tournament, stage, answer, table, crossed }}
            label={groupName(table.group) || title}
            onOpen={setOpened}
          />
        </div>
      ))}
      <StageNotes tournament={tournament} stage={stage} />
      {hasGroups && overall && <p class="faint">{t("groups.overallNote")}</p>}
      <p class="faint">
        {[
          ...answer.tiebreaks.map((name) => `${tiebreak(name).short}: ${tiebreak(name).title}`),
          ...(crossed ? marked.map(([kind, mark]) => `${mark} ${tIfKnown(`standings.result.${kind}`)}`) : []),
        ].join(" · ")}
      </p>
      {crossed && tables.some((table) => !isGrid(tournament, stage, table)) && (
        <p class="faint">{t("standings.crosstableHint")}</p>
      )}
      {answer.tiebreaks.length > 0 && <p class="faint unprinted">{t("standings.tiebreakHint")}</p>}
      {opened && (
        <TiebreakDetails tournament={tournament} stage={stage} row={opened} onClose={() => setOpened(undefined)} />
      )}
    </div>
  );
}

function StageNotes({ tournament, stage }: { tournament: Tournament; stage: number }) {
  const { cut, stage_progress } = tournament;
  const notes = [
    !stage && t("stages.wholeNote"),
    cut && stage === cut.stage - 1 && `✓ ${t("cut.topGoThrough", { count: cut.advance, number: cut.stage })}`,
    stage > 0 && stage < presentStage(tournament) && `✓ ${t("cut.wentThrough", { number: stage + 1 })}`,
    stage_progress[stage - 1]?.play_off_rounds && t("cut.playOffOrdered"),
  ].filter(Boolean);
  return notes.length ? <p class="faint">{notes.join(" ")}</p> : null;
}

function Table(props: {
  tournament: Tournament;
  stage: number;
  answer: StandingsPage;
  table: StandingsTable;
  crossed: boolean;
  label: string;
  onOpen(row: Standing): void;
}) {
  const { tournament, stage, answer, table, crossed } = props;
  const { above } = table;
  // A play-off's games earn no points, and are listed on a player's card.
  const scores = (cell: Cell) => !placeOfRound(tournament, cell.round).playOff;
  const rows = table.rows.map((row) => ({ ...row, cells: row.cells.filter(scores) }));
  const belowCut = firstBelow(rows, stage);
  const field = new Map(answer.opponents.map((one) => [one.number, { ...one, line: one.line - above }]));
  const grid = isGrid(tournament, stage, table);
  const namesGroups = !table.group && Boolean(answer.groups?.length);
  const inCategory = rows.some((row) => row.category_rank);
  const byGame = !stageTraits(tournament, stage).plays_every_round;
  const firstColumn = grid || byGame ? 1 : (tournament.stage_progress[stage - 1]?.first_round ?? 1);
  const longest = Math.max(0, ...rows.map((row) => row.cells.length));
  const columns = Array.from({ length: crossed ? (grid ? table.size : longest) : 0 }, (_, index) => index).slice(
    byGame ? -LATEST_GAMES : 0,
  );
  const cellsAt = (row: Standing, column: number) =>
    grid
      ? row.cells.filter((cell) => field.get(cell.opponents[0] ?? 0)?.line === column + 1)
      : row.cells.filter((cell, index) => (byGame ? index : cell.round - firstColumn) === column);

  const headings = [
    crossed && t("common.rowNumber"),
    t("common.place"),
    { text: t("common.name") },
    inCategory && t("teams.overallPlace"),
    namesGroups && t("groups.placeIn"),
    !stage && t("stages.stage"),
    ...columns.map((column) => `${grid || byGame ? column + 1 : shownRound(tournament, column + firstColumn)}`),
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
    <DataTable class={crossed ? "sheet crosstable" : "sheet"} scrollLabel={props.label} columns={headings}>
      {rows.map((row) => (
        <tr
          key={row.number}
          class={`${row.number === answer.own?.number ? "own" : ""} ${row === belowCut ? "below-cut" : ""}`}
        >
          {crossed && <td class="faint">{row.line - above}</td>}
          <td>
            <span
              class="rank"
              data-medal={
                answer.final &&
                !table.group &&
                (!stage || presentStage(tournament) === 1) &&
                (row.category_rank ?? row.rank)
              }
            >
              {row.category_rank ?? (table.group ? row.group_rank : row.rank)}
            </span>
          </td>
          <th scope="row" class="name">
            {goesThrough(row, stage) && <ThroughMark />}
            <button type="button" class="plain" onClick={() => props.onOpen(row)}>
              <TaggedName id={row.player} name={row.name} />
            </button>
            {row.rating !== null && <span class="faint"> {row.rating}</span>}
            {row.status !== "ready" && (
              <span class="faint"> · {String(tIfKnown(`entrant.status.${row.status}`) ?? "")}</span>
            )}
            <TeamAndCategory of={row} />
          </th>
          {inCategory && <td class="faint">{row.rank}</td>}
          {!stage && <td>{row.stage}</td>}
          {namesGroups && <td>{`${row.group}${row.group_rank}`}</td>}
          {columns.map((column) => (
            <td key={column} class={grid && row.line - above === column + 1 ? "cross self" : "cross"}>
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
  );
}
