import type { Board, Boards } from "../../../api";
import { LoadingOrError, PrintButton } from "../../../components";
import { dotted, t } from "../../../i18n";
import { roundName } from "../labels";
import { traits } from "../tournament";
import { type LiveTournament, useTournamentQuery } from "../useTournament";
import { awaitsResult, boardKey, duelOutcomes, seriesLabel } from "./outcomes";

/** A slip for each real board that waits for a result. The players fill it in, sign it and hand it in. */
export function ResultSlips({ tournament }: { tournament: LiveTournament }) {
  const round = Number(new URLSearchParams(location.search).get("round")) || tournament.round;
  const route = traits(tournament).in_rounds && round ? `rounds/${round}` : "boards";
  const { answer, error } = useTournamentQuery<Boards>(tournament, route);
  if (!answer) return <LoadingOrError error={error} />;
  const boards = answer.boards.filter(awaitsResult);
  return (
    <div class="card stack">
      <div class="row tools unprinted">
        <h2>{t("slips.title")}</h2>
        {boards.length > 0 && <PrintButton />}
      </div>
      {!boards.length && <p class="faint">{t("slips.none")}</p>}
      <ul class="result-slips">
        {boards.map((board) => (
          <Slip key={boardKey(board)} tournament={tournament} board={board} />
        ))}
      </ul>
    </div>
  );
}

function Slip({ tournament, board }: { tournament: LiveTournament; board: Board }) {
  const duel = tournament.game === "boop";
  return (
    <li class="stack">
      <div class="row spread">
        <h3>
          {dotted(
            traits(tournament).in_rounds && roundName(tournament, board.round),
            t("pairings.tableNumber", { number: board.table }),
            seriesLabel(board),
          )}
        </h3>
        <bdi class="faint">{tournament.name}</bdi>
      </div>
      <table>
        <thead>
          <tr>
            <th scope="col">{t("slips.player")}</th>
            <th scope="col">{t(duel ? "slips.winner" : "common.place")}</th>
            <th scope="col">{t("slips.signature")}</th>
          </tr>
        </thead>
        <tbody>
          {board.seats.map(({ number, name }, seat) => (
            <tr key={number}>
              <th scope="row">
                {seat + 1}. <bdi>{name}</bdi>
              </th>
              <td>
                <span class="box" /> {duel && duelOutcomes(tournament, board)[2 * seat]?.score}
              </td>
              <td />
            </tr>
          ))}
          {duel && (
            <tr>
              <th scope="row">{t("results.draw")}</th>
              <td colSpan={2}>
                <span class="box" /> {duelOutcomes(tournament, board)[1]?.score}
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </li>
  );
}
