import { useEffect, useState } from "preact/hooks";
import type { Board, Named, Round } from "../../../api";
import {
  Button,
  DataTable,
  ErrorMessage,
  LinkButton,
  LoadingOrError,
  PrintButton,
  TaggedName,
  useAttempt,
  useFirstRows,
  useRows,
} from "../../../components";
import { dotted, listed, t } from "../../../i18n";
import { duelSeatName, formatScore } from "../format";
import { roundName } from "../labels";
import { awaitsResult, boardKey, isOwnGameOfArbiter, type Places, takesResults } from "../results/outcomes";
import { QuickResult } from "../results/QuickResult";
import { ResultDialog } from "../results/ResultDialog";
import { useScrollAnchor, useSettling } from "../results/useSteadyRows";
import { isRound, placeOfRound, shownRound, stageTraits } from "../stages/progress";
import { namesOf, stageName } from "../stages/words";
import { TeamMatesHint } from "../teams/TeamMatesHint";
import { directs, officiates, playsDuels } from "../tournament";
import { type LiveTournament, useEntrants, usePlayerIds, useTournamentQuery } from "../useTournament";
import { PairingRow } from "./PairingRow";
import { RoundChoice, sheetOf } from "./RoundChoice";

/** An arena's boards are not a round. */
type Sheet = Pick<Round, "boards"> & Partial<Round>;

const KEPT_IN_PLACE = 15_000;

export function Pairings({ tournament }: { tournament: LiveTournament }) {
  const last = tournament.drafted ? tournament.round + 1 : sheetOf(tournament, tournament.round);
  // A choice holds until a new round comes. A round whose results are being entered is `held` even then.
  const [chosen, choose] = useState({ last, number: last, held: false });
  const held = chosen.held && !tournament.drafted && chosen.number <= last;
  const number = chosen.last === last || held ? chosen.number : last;
  const { stage } = placeOfRound(tournament, number);
  const arena = number <= tournament.round && !isRound(tournament, number);
  const show = (number: number) => choose({ last, number, held: false });
  useEffect(() => {
    if (tournament.drafted) show(last);
  }, [tournament.drafted]);
  const route = arena ? "boards" : number ? `rounds/${number}` : null;
  const { query, expand } = useFirstRows(arena || officiates(tournament));
  const { answer, error } = useTournamentQuery<Sheet>(tournament, route, arena ? `stage=${stage}` : query);
  const unfetched = answer?.total ? answer.total - answer.boards.length : 0;
  const { boards, keep } = useArenaOrder(answer?.boards ?? [], arena);
  const own = ({ number }: Named) => number === tournament.you?.entrant?.number;
  const seated = (board: Board) => board.seats.map((seat) => `${seat.name} ${seat.team ?? ""}`).join("\n");
  const { rows, search, more } = useRows(boards, seated, (board) => board.seats.some(own), {
    count: unfetched,
    expand,
  });
  const settling = useSettling(boards.map(boardKey).join());
  const anchor = useScrollAnchor(held);
  const [editing, edit] = useState<{ key: string; proposed?: Places | undefined }>();
  const [picked, pick] = useState(0);
  const idOf = usePlayerIds(tournament);
  const swapping = useAttempt();
  const editable = Boolean(answer?.draft) && directs(tournament);
  const seedsSwap = editable && stageTraits(tournament, stage).bracket && number === 1;
  const field = useEntrants(tournament, seedsSwap || boards.some(awaitsResult)).answer?.entrants ?? [];
  if (!route || (arena && stage === 1 && last === number && answer?.boards.length === 0))
    return <p class="card faint">{t("pairings.none")}</p>;

  const duels = playsDuels(tournament, stage);
  const title = arena
    ? t("pairings.games")
    : roundName(tournament, number) + (answer?.draft ? ` (${t("pairings.draft")})` : "");
  const entering = takesResults(tournament) && !answer?.draft;
  const edited = entering && boards.find((board) => boardKey(board) === editing?.key);
  const listedAlready = new Set(
    [...boards.flatMap(({ seats }) => seats), ...(answer?.byes ?? [])].map((e) => e.number),
  );
  const seededThrough = seedsSwap
    ? field.filter((entrant) => entrant.start_number && !listedAlready.has(entrant.number))
    : [];
  const out = new Map(
    field
      .filter(({ status }) => status === "withdrawn" || status === "disqualified" || status === "waiting")
      .map(({ number, status }) => [number, status]),
  );

  function swap(second: number) {
    pick(picked ? 0 : second);
    if (picked && picked !== second) {
      void swapping.attempt(() => tournament.send("swap", { first: picked, second, draft: answer?.draft }));
    }
  }
  function hold(board: Board) {
    choose({ last, number, held: true });
    keep(board);
  }
  const person = (who: Named, movable = editable) =>
    movable ? (
      <button type="button" class="button swap" aria-pressed={picked === who.number} onClick={() => swap(who.number)}>
        <TaggedName id={idOf(who.number)} name={who.name} />
      </button>
    ) : (
      <TaggedName id={idOf(who.number)} name={who.name} />
    );
  const boardRow = (board: Board) => {
    const open = (proposed?: Places) => edit({ key: boardKey(board), proposed });
    const quick = entering && duels && board.in_person && !isOwnGameOfArbiter(tournament, board);
    return (
      <PairingRow
        key={boardKey(board)}
        board={board}
        duel={duels}
        own={board.seats.some(own)}
        person={person}
        out={out}
        onEdit={entering ? () => open() : undefined}
        quickResult={
          quick && (
            <QuickResult
              tournament={tournament}
              board={board}
              settling={settling}
              onTouch={() => hold(board)}
              onDialog={open}
            />
          )
        }
      />
    );
  };
  const rowWithoutGame = (who: Named, movable: boolean, why: string, points = "") => (
    <tr key={who.number} class={own(who) ? "own" : ""}>
      <td>—</td>
      <td class="name">
        {person(who, movable)} <span class="faint">{why}</span>
      </td>
      <td class="outcome">{points}</td>
      {duels && <td />}
    </tr>
  );

  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{dotted(stageName(tournament, stage), title)}</h2>
        <RoundChoice tournament={tournament} last={last} value={number} onChange={show} />
        {search}
        <PrintButton partial={unfetched > 0} />
        {entering && boards.some((board) => board.in_person) && (
          <LinkButton label={t("slips.title")} tone="unprinted" href={`/t/${tournament.id}/slips?round=${number}`} />
        )}
      </div>
      {held && chosen.last < last && (
        <p class="hint row spread next-round unprinted" role="status">
          {t("pairings.published", { number: shownRound(tournament, last) })}
          <Button
            label={t("pairings.showRound", { number: shownRound(tournament, last) })}
            onClick={() => show(last)}
          />
        </p>
      )}
      {answer && <Hints tournament={tournament} sheet={answer} editable={editable} seedsSwap={seedsSwap} />}
      {answer && <Qualifiers sheet={answer} />}
      <ErrorMessage error={swapping.error} />
      <div ref={anchor}>
        {answer ? (
          <DataTable
            scrollLabel={title}
            class={duels ? "sheet pairings duels" : "sheet pairings"}
            columns={[
              t("pairings.table"),
              { text: duels ? duelSeatName(tournament, 0) : t("pairings.playersBySeat") },
              t("pairings.score"),
              duels && { text: duelSeatName(tournament, 1) },
            ]}
          >
            {rows.map(boardRow)}
            {answer.byes?.map((bye) =>
              rowWithoutGame(
                bye,
                editable && bye.kind === "pairing",
                t(`standings.result.${bye.kind}_bye`),
                formatScore(bye.points),
              ),
            )}
            {answer.all_free?.map((who) => rowWithoutGame(who, false, t("pairings.free")))}
            {seededThrough.map((who) => rowWithoutGame(who, seedsSwap, t("standings.result.pairing_bye")))}
          </DataTable>
        ) : (
          <LoadingOrError error={error} />
        )}
      </div>
      {more}
      {answer?.swaps ? <p class="faint">{t("pairings.swapCount", { count: answer.swaps })}</p> : null}
      {edited && (
        <ResultDialog
          tournament={tournament}
          board={edited}
          proposed={editing?.proposed}
          onClose={() => edit(undefined)}
        />
      )}
    </div>
  );
}

/** An arena lists its running games first. One whose result was just entered is kept among them for a while. */
function useArenaOrder(boards: Board[], arena: boolean) {
  const [kept, setKept] = useState<string[]>([]);
  useEffect(() => {
    if (!kept.length) return;
    const timer = setTimeout(() => setKept([]), KEPT_IN_PLACE);
    return () => clearTimeout(timer);
  }, [kept]);
  if (!arena) return { boards, keep() {} };
  const isFirst = (board: Board) => board.status === "playing" || kept.includes(boardKey(board));
  const first = boards.filter(isFirst).sort((one, other) => one.table - other.table);
  return {
    boards: [...first, ...boards.filter((board) => !isFirst(board))],
    keep: (board: Board) => setKept([...kept, boardKey(board)]),
  };
}

/** Who is in the stage or the play-off that this round begins. */
function Qualifiers({ sheet: { qualifiers = [], play_off } }: { sheet: Sheet }) {
  return qualifiers.length ? (
    <p class="faint qualifiers">
      <bdi>{t(play_off ? "cut.inPlayOff" : "cut.seeds", { names: namesOf(qualifiers) })}</bdi>
    </p>
  ) : null;
}

function Hints(props: { tournament: LiveTournament; sheet: Sheet; editable: boolean; seedsSwap: boolean }) {
  const { sheet } = props;
  const free_pairing = stageTraits(props.tournament, sheet.stage).free_pairing && !sheet.play_off;
  const apart = props.tournament.teams === "apart";
  const adjustedFor = (sheet.draft && sheet.adjusted_for) || [];
  return (
    <>
      {props.editable && (
        <p class="hint unprinted">
          {t(free_pairing || props.seedsSwap ? "pairings.swapHint" : "pairings.swapSeatsHint")}
        </p>
      )}
      {adjustedFor.length > 0 && (
        <p class="hint unprinted" role="status">
          {t(apart ? "teams.adjustedFor" : "pairings.adjustedFor", {
            names: listed(adjustedFor.map(({ name }) => name)),
          })}{" "}
          {free_pairing && t(apart ? "teams.adjustedKeepsTables" : "pairings.adjustedKeepsTables")}
        </p>
      )}
      <TeamMatesHint tournament={props.tournament} round={sheet} />
      {sheet.rematches && free_pairing ? (
        <p class="hint">
          {t("pairings.rematchCount", { count: sheet.rematches })} {!sheet.swaps && t("pairings.rematchNote")}
        </p>
      ) : null}
    </>
  );
}
