import { useState } from "preact/hooks";
import type { Board, Named, Round } from "../../../api";
import {
  DataTable,
  ErrorMessage,
  LoadingOrError,
  PrintButton,
  RadioGroup,
  TaggedName,
  useAttempt,
  useRows,
} from "../../../components";
import { t } from "../../../i18n";
import { formatScore } from "../format";
import { directs, traits } from "../tournament";
import { type LiveTournament, usePlayerIds, useTournamentQuery } from "../useTournament";

export function Pairings({ tournament }: { tournament: LiveTournament }) {
  const arena = !traits(tournament).in_rounds;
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
  if (!route || (arena && answer?.boards.length === 0)) return <p class="card faint">{t("pairings.none")}</p>;

  const editable = Boolean(answer?.draft) && directs(tournament);
  const duels = tournament.game === "boop";
  const title = arena
    ? t("pairings.games")
    : t("tournament.roundNumber", { number }) + (answer?.draft ? ` (${t("pairings.draft")})` : "");

  function swap(second: number) {
    pick(picked ? 0 : second);
    if (picked && picked !== second) {
      void swapping.attempt(() => tournament.send("swap", { first: picked, second, draft: answer?.draft }));
    }
  }
  const person = (who: Named, movable = editable) =>
    movable ? (
      <button type="button" class="button swap" aria-pressed={picked === who.number} onClick={() => swap(who.number)}>
        <TaggedName id={idOf(who.number)} name={who.name} />
      </button>
    ) : (
      <TaggedName id={idOf(who.number)} name={who.name} />
    );
  const seatedPlayer = (seat: Board["seats"][number] | undefined) =>
    seat && (
      <span key={seat.number}>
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
            label={t("common.round")}
            quiet
            options={Array.from({ length: last }, (_, index) => [index + 1, `${index + 1}`])}
            value={number}
            onChange={(number) => choose({ last, number })}
          />
        )}
        {search}
        <PrintButton />
      </div>
      {editable && (
        <p class="hint unprinted">
          {traits(tournament).free_pairing ? t("pairings.swapHint") : t("pairings.swapSeatsHint")}
        </p>
      )}
      {answer?.rematches && traits(tournament).free_pairing ? (
        <p class="hint">
          {t("pairings.rematchCount", { count: answer.rematches })} {!answer.swaps && t("pairings.rematchNote")}
        </p>
      ) : null}
      <ErrorMessage error={swapping.error} />
      {answer ? (
        <DataTable
          scrollLabel={title}
          class="sheet pairings"
          columns={[
            t("pairings.table"),
            { text: t(duels ? "pairings.movesFirst" : "pairings.playersBySeat") },
            t("pairings.score"),
            duels && { text: t("pairings.movesSecond") },
          ]}
        >
          {rows.map((board) => (
            <tr key={`${board.round} ${board.board}`} class={board.seats.some(own) ? "own" : ""}>
              <td>{board.board}</td>
              <td class="name">
                {duels ? seatedPlayer(board.seats[0]) : <div class="seats">{board.seats.map(seatedPlayer)}</div>}
              </td>
              <td>
                <Result board={board} duel={duels} />
                {board.replays && (
                  <div>
                    <a class="faint" href={`/m/${board.replays}`}>
                      {t("pairings.replayed")}
                    </a>
                  </div>
                )}
              </td>
              {duels && <td class="name">{seatedPlayer(board.seats[1])}</td>}
            </tr>
          ))}
          {answer.byes?.map((bye) => (
            <tr key={bye.number} class={own(bye) ? "own" : ""}>
              <td>—</td>
              <td class="name">
                {person(bye, editable && bye.kind === "pairing")}{" "}
                <span class="faint">{t(`standings.result.${bye.kind}_bye`)}</span>
              </td>
              <td>{formatScore(bye.points)}</td>
              {duels && <td />}
            </tr>
          ))}
        </DataTable>
      ) : (
        <LoadingOrError error={error} />
      )}
      {more}
      {answer?.algorithm && (
        <p class="faint">
          {t("pairings.pairedBy", { name: answer.algorithm })} · {t("pairings.seed")} {answer.seed}
          {answer.swaps ? ` · ${t("pairings.swapCount", { count: answer.swaps })}` : ""}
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
    ? t("common.watch")
    : board.status === "annulled"
      ? t("standings.result.annulled")
      : duel || !board.match
        ? marks.join(" : ")
        : t("pairings.race");
  return board.match ? (
    <a class={playing || !duel ? "unprinted" : ""} href={`/m/${board.match}`}>
      {text}
    </a>
  ) : (
    text
  );
}
