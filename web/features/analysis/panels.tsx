// What stands beside the analysis board.

import { useState } from "preact/hooks";
import type { Frame } from "../../api";
import { Button } from "../../components";
import type { AnalysisBoard, Game } from "../../games";
import { t } from "../../i18n";
import { resultText } from "../../i18n/format";
import type { Step } from "./useVariation";

export function PositionStatus({ now, names }: { now: Step; names: string[] }) {
  const { places, win_in } = now;
  const mover = now.to_act[0] ?? 0;
  const side = (seat: number) => names[seat] ?? "";
  if (places) {
    const alone = places.indexOf(1) === places.lastIndexOf(1);
    const result = alone ? t("analysis.sideWon", { side: side(places.indexOf(1)) }) : resultText(places, names, null);
    return <strong>{result}</strong>;
  }
  return (
    <>
      <strong>{t("analysis.toMove", { side: side(mover) })}</strong>{" "}
      {win_in !== null &&
        (win_in > 0 || names.length === 2) &&
        t("analysis.forcedWin", { side: side(win_in > 0 ? mover : 1 - mover), moves: Math.abs(win_in) })}
    </>
  );
}

export function VariationMoves(props: {
  game: Game;
  names: string[];
  line: Frame[];
  at: number;
  onPick(step: number): void;
}) {
  const { game, names, line, at, onPick } = props;
  if (line.length < 2) return null;
  return (
    <ol class="moves" aria-label={t("analysis.movesTried")}>
      {line.flatMap((frame, step) =>
        game.moves(frame).map(
          ({ seat, text }) =>
            seat !== null && (
              <li key={step}>
                <button type="button" aria-current={step === at} onClick={() => onPick(step)}>
                  <span class="move-number">{step}. </span>
                  <game.Mark seat={seat} />
                  <span class="unseen">{names[seat]}: </span>
                  {text}
                </button>
              </li>
            ),
        ),
      )}
    </ol>
  );
}

export function PositionForm(props: { board: AnalysisBoard; position: string; onSetUp(position: string): void }) {
  const { board, position, onSetUp } = props;
  const [text, setText] = useState(position);
  function submit(event: Event) {
    event.preventDefault();
    onSetUp(text.trim() || board.start);
  }
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        {t("analysis.position")}
        <input
          value={text}
          maxLength={100}
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="row filled">
        <button type="submit" class="button">
          {t("analysis.setUp")}
        </button>
        <Button label={board.startLabel()} tone="quiet" onClick={() => onSetUp(board.start)} />
      </div>
    </form>
  );
}
