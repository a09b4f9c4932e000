// What stands beside the analysis board.

import { useState } from "preact/hooks";
import { Button } from "../../../components";
import { t } from "../../../i18n";
import { Mark } from "../art/Cat";
import { sideNames } from "../format";
import { ofType } from "../view";
import { EMPTY_BED } from "./positions";
import type { PositionAnalysis } from "./useVariation";

export function PositionStatus({ places, to_act: [mover = 0], win_in }: PositionAnalysis) {
  const side = (seat: number) => sideNames()[seat] ?? "";
  if (places) return <strong>{t("analysis.sideWon", { side: side(places.indexOf(1)) })}</strong>;
  return (
    <>
      <strong>{t("analysis.toMove", { side: side(mover) })}</strong>{" "}
      {win_in !== null &&
        t("analysis.forcedWin", { side: side(win_in > 0 ? mover : 1 - mover), moves: Math.abs(win_in) })}
    </>
  );
}

export function VariationMoves(props: { steps: PositionAnalysis[]; at: number; onPick(step: number): void }) {
  const { steps, at, onPick } = props;
  if (steps.length < 2) return null;
  return (
    <ol class="moves" aria-label={t("analysis.movesTried")}>
      {steps.flatMap(({ effects }, step) =>
        ofType(effects, "placed").map(({ seat, move }) => (
          <li key={step}>
            <button type="button" aria-current={step === at} onClick={() => onPick(step)}>
              <span class="move-number">{step}. </span>
              <Mark seat={seat} />
              <span class="unseen">{sideNames()[seat]}: </span>
              {move}
            </button>
          </li>
        )),
      )}
    </ol>
  );
}

export function PositionForm({ position, onSetUp }: { position: string; onSetUp(position: string): void }) {
  const [text, setText] = useState(position);
  function submit(event: Event) {
    event.preventDefault();
    onSetUp(text.trim() || EMPTY_BED);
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
        <Button label={t("analysis.clearBoard")} tone="quiet" onClick={() => onSetUp(EMPTY_BED)} />
      </div>
    </form>
  );
}
