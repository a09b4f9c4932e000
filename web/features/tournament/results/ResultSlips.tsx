import type { Board, Boards, HostKeys } from "../../../api";
import { LoadingOrError, PrintButton } from "../../../components";
import { dotted, t } from "../../../i18n";
import { PrintedFingerprint, useHostKeys } from "../../verification/HostFingerprint";
import { columnName, groupName, roundName } from "../labels";
import { isRound } from "../stages/progress";
import { stageName } from "../stages/words";
import { playsDuels } from "../tournament";
import { type LiveTournament, useTournamentQuery } from "../useTournament";
import { awaitsResult, boardKey, duelOutcomes, tieScoreLabel } from "./outcomes";

/** A slip for each real board that waits for a result. The players fill it in, sign it and hand it in. */
export function ResultSlips({ tournament }: { tournament: LiveTournament }) {
  const round = Number(new URLSearchParams(location.search).get("round")) || tournament.round;
  const route = isRound(tournament, round) && round ? `rounds/${round}` : "boards";
  const { answer, error } = useTournamentQuery<Boards>(tournament, route);
  const keys = useHostKeys();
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
          <Slip key={boardKey(board)} tournament={tournament} board={board} keys={keys} />
        ))}
      </ul>
    </div>
  );
}

function Slip({ tournament, board, keys }: { tournament: LiveTournament; board: Board; keys: HostKeys | undefined }) {
  const duel = playsDuels(tournament, board.stage);
  return (
    <li class="stack">
      <div class="row spread">
        <h3>
          {dotted(
            board.tie
              ? columnName(tournament, board.tie)
              : isRound(tournament, board.round) && roundName(tournament, board.round),
            groupName(board.group),
            t("pairings.tableNumber", { number: board.table }),
            tieScoreLabel(board),
          )}
        </h3>
        <bdi class="faint">{dotted(tournament.name, stageName(tournament, board.stage))}</bdi>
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
          {board.seats.map(({ number, name, team }, seat) => (
            <tr key={number}>
              <th scope="row">
                {seat + 1}. <bdi>{name}</bdi>
                {team && <bdi class="faint"> · {team}</bdi>}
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
      <PrintedFingerprint keys={keys} />
    </li>
  );
}
