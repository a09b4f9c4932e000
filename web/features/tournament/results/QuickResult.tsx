import { useEffect, useState } from "preact/hooks";
import type { Board } from "../../../api";
import { Button, ErrorMessage, useAttempt } from "../../../components";
import { t } from "../../../i18n";
import { isRound, presentStage } from "../stages/progress";
import type { LiveTournament } from "../useTournament";
import { boardRoute, duelOutcomes, enteredBy, type Places, placesOf, samePlaces } from "./outcomes";

const LONGEST_WAIT = 5000;

/** One tap enters a real board's duel. The buttons keep their places, so a second tap finds the same one. */
export function QuickResult(props: {
  tournament: LiveTournament;
  board: Board;
  /** The rows have just changed, so a tap may have been meant for another. */
  settling: boolean;
  onTouch(): void;
  onDialog(places?: Places): void;
}) {
  const { tournament, board } = props;
  const { attempt, busy, error } = useAttempt();
  // What was sent, until the round is fetched again and shows it.
  const [sent, setSent] = useState<{ status: Board["status"]; places?: Places | undefined }>();
  const pending = sent?.status === board.status && !error;
  useEffect(() => {
    if (busy || !sent) return;
    const timer = setTimeout(() => setSent(undefined), pending ? LONGEST_WAIT : 0);
    return () => clearTimeout(timer);
  }, [busy, sent, pending]);

  const locked = busy || pending || props.settling;
  const shown = pending ? sent.places : placesOf(board);
  const waiting = board.status === "playing";
  // Once something has been paired on the result, the dialog shows what a change would do.
  const inArena = !isRound(tournament) && board.stage === presentStage(tournament);
  const latest = (inArena || board.round === tournament.round) && !tournament.drafted;

  function send(places?: Places) {
    props.onTouch();
    setSent({ status: board.status, places });
    void attempt(() =>
      places
        ? tournament.send(
            `${boardRoute(board)}/result`,
            { places, why: t("results.stockReason"), if_waiting: true },
            "PUT",
          )
        : tournament.send(`${boardRoute(board)}/reopen`, { why: t("results.stockUndoReason") }),
    );
  }

  function choose(places: Places) {
    if (locked || samePlaces(places, shown)) return;
    if (waiting) send(places);
    else props.onDialog(places);
  }

  const undoes = Boolean(board.entered) && latest;
  const note = waiting ? t("results.awaited") : board.entered && `✓ ${enteredBy(board)}`;
  return (
    <fieldset class="quick-result" aria-label={t("results.dialogTitle", { number: board.table })}>
      {duelOutcomes(tournament, board).map(({ places, score, words }) => (
        <Button
          key={places.join()}
          label={score}
          aria-label={`${score}, ${words}`}
          aria-pressed={samePlaces(places, shown)}
          aria-disabled={locked}
          onClick={() => choose(places)}
        />
      ))}
      <Button
        label={t(undoes ? "results.undo" : "results.more")}
        tone="quiet"
        aria-disabled={locked}
        onClick={() => locked || (undoes ? send() : props.onDialog())}
      />
      <p class="faint one-line" role="status">
        {pending ? t("results.saving") : note}
      </p>
      <ErrorMessage error={error} />
    </fieldset>
  );
}
