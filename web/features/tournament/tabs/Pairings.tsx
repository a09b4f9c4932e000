import { useState } from "preact/hooks";
import { ErrorMessage, RadioGroup, useAttempt } from "../../../components/forms";
import { HorizontalScroll, LoadingOrError, PrintButton, useRows } from "../../../components/longTables";
import { BotTag } from "../../../components/PlayerName";
import { counted, phrasebook } from "../../../i18n";
import { formatScore, names } from "../format";
import { type Board, directs, type Named, type Round } from "../shapes";
import { type LiveTournament, usePlayerIds, useTournamentQuery } from "../useTournament";
import { kinds } from "./TiebreakDetails";

const words = phrasebook({
  none: ["Nobody has been paired yet.", "Жеребьёвки ещё не было."],
  rounds: ["Round", "Тур"],
  games: ["Games", "Партии"],
  draft: ["draft", "черновик"],
  table: ["Table", "Стол"],
  first: ["Moves first", "Ходит первым"],
  second: ["Moves second", "Ходит вторым"],
  players: ["Players, by seat", "Игроки по местам"],
  result: ["Result", "Счёт"],
  race: ["Race", "Забег"],
  replayed: ["replayed", "переигровка"],
  watch: ["Watch", "Смотреть"],
  swap: [
    "Only the staff can see this. To swap two players, choose one name and then the other.",
    "Черновик видят только судьи. Чтобы поменять игроков местами, нажмите на одно имя, затем на другое.",
  ],
  swapSeats: [
    "Only the staff can see this. To swap two seats at a table, choose one name and then the other.",
    "Черновик видят только судьи. Чтобы пересадить игроков за столом, нажмите на одно имя, затем на другое.",
  ],
  rematches: [
    (n: number) => `${counted(n, "pair meets", "pairs meet")} again in this round.`,
    (n: number) => `Повторных встреч в этом туре: ${n}.`,
  ],
  fewest: ["The pairing keeps them as few as it can.", "Жеребьёвка свела их к минимуму."],
  swaps: [(n: number) => `changes by a director: ${n}`, (n: number) => `правок директора: ${n}`],
  method: [(name: string) => `Paired by ${name}`, (name: string) => `Алгоритм: ${name}`],
  seed: ["seed", "зерно"],
});

export function Pairings({ tournament }: { tournament: LiveTournament }) {
  const arena = tournament.format === "arena";
  const last = tournament.round + Number(tournament.drafted);
  // A choice holds until a new round comes.
  const [chosen, choose] = useState({ last, number: last });
  const number = chosen.last === last ? chosen.number : last;
  const route = arena ? "boards" : number ? `rounds/${number}` : null;
  const { answer, error } = useTournamentQuery<Pick<Round, "boards"> & Partial<Round>>(tournament, route);
  const own = ({ number }: Named) => number === tournament.you?.entrant?.number;
  const seated = (board: Board) => board.seats.map((seat) => seat.name).join("\n");
  const { rows, search, more } = useRows(answer?.boards ?? [], seated, (board) => board.seats.some(own));
  const [picked, pick] = useState(0);
  const idOf = usePlayerIds(tournament);
  const swapping = useAttempt();
  if (!route || (arena && answer?.boards.length === 0)) return <p class="card faint">{words.none}</p>;

  const editable = Boolean(answer?.draft) && directs(tournament);
  const duels = tournament.game === "boop";
  const title = arena ? words.games : names.round(number) + (answer?.draft ? ` (${words.draft})` : "");

  function swap(second: number) {
    pick(picked ? 0 : second);
    if (picked && picked !== second) {
      void swapping.attempt(() => tournament.send("swap", { first: picked, second, draft: answer?.draft }));
    }
  }
  const person = (who: Named, movable = editable) =>
    movable ? (
      <button type="button" class="button swap" aria-pressed={picked === who.number} onClick={() => swap(who.number)}>
        <BotTag id={idOf(who.number)} />
        <bdi>{who.name}</bdi>
      </button>
    ) : (
      <>
        <BotTag id={idOf(who.number)} />
        <bdi>{who.name}</bdi>
      </>
    );
  const sitter = (seat: Board["seats"][number] | undefined) =>
    seat && (
      <span key={seat.number} class="sitter">
        {person(seat)} <span class="faint">({formatScore(seat.before)})</span>
        {!duels && seat.points !== null && <b> +{formatScore(seat.points)}</b>}
      </span>
    );

  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{title}</h2>
        {!arena && last > 1 && (
          <RadioGroup
            legend={words.rounds}
            quiet
            options={Array.from({ length: last }, (_, index) => [index + 1, `${index + 1}`])}
            value={number}
            onChange={(number) => choose({ last, number })}
          />
        )}
        {search}
        <PrintButton />
      </div>
      {editable && <p class="hint unprinted">{tournament.format === "swiss" ? words.swap : words.swapSeats}</p>}
      {answer?.rematches && tournament.format === "swiss" ? (
        <p class="hint">
          {words.rematches(answer.rematches)} {!answer.swaps && words.fewest}
        </p>
      ) : null}
      <ErrorMessage error={swapping.error} />
      {answer ? (
        <HorizontalScroll label={title}>
          <table class="sheet pairings">
            <thead>
              <tr>
                <th>{words.table}</th>
                <th class="name">{duels ? words.first : words.players}</th>
                <th>{words.result}</th>
                {duels && <th class="name">{words.second}</th>}
              </tr>
            </thead>
            <tbody>
              {rows.map((board) => (
                <tr key={`${board.round} ${board.board}`} class={board.seats.some(own) ? "own" : ""}>
                  <td>{board.board}</td>
                  <td class="name">
                    {duels ? sitter(board.seats[0]) : <div class="seats">{board.seats.map(sitter)}</div>}
                  </td>
                  <td>
                    <Result board={board} duel={duels} />
                    {board.replays && (
                      <div>
                        <a class="faint" href={`/m/${board.replays}`}>
                          {words.replayed}
                        </a>
                      </div>
                    )}
                  </td>
                  {duels && <td class="name">{sitter(board.seats[1])}</td>}
                </tr>
              ))}
              {answer.byes?.map((bye) => (
                <tr key={bye.number} class={own(bye) ? "own" : ""}>
                  <td>—</td>
                  <td class="name">
                    {person(bye, editable && bye.kind === "pairing")}{" "}
                    <span class="faint">{kinds[`${bye.kind}_bye`]}</span>
                  </td>
                  <td>{formatScore(bye.points)}</td>
                  {duels && <td />}
                </tr>
              ))}
            </tbody>
          </table>
        </HorizontalScroll>
      ) : (
        <LoadingOrError error={error} />
      )}
      {more}
      {answer?.algorithm && (
        <p class="faint">
          {words.method(answer.algorithm)} · {words.seed} {answer.seed}
          {answer.swaps ? ` · ${words.swaps(answer.swaps)}` : ""}
        </p>
      )}
    </div>
  );
}

function Result({ board, duel }: { board: Board; duel: boolean }) {
  if (board.status === "draft") return null;
  const forfeited = board.seats.length === 2 && board.seats.some((seat) => seat.absent);
  const marks = board.seats.map((seat) => (seat.absent ? "−" : forfeited ? "+" : formatScore(seat.points ?? 0)));
  const playing = board.status === "playing";
  const text = playing
    ? words.watch
    : board.status === "annulled"
      ? kinds.annulled
      : duel || !board.match
        ? marks.join(" : ")
        : words.race;
  return board.match ? (
    <a class={playing || !duel ? "unprinted" : ""} href={`/m/${board.match}`}>
      {text}
    </a>
  ) : (
    text
  );
}
