// Two lines under the bed: what to do now, or else what just happened.

import { Button, listed, t } from "/kit.js";
import { capital, pieceName } from "./format";
import { confirmedBy, containing } from "./graduation";
import { consequences, summary } from "./narration";
import type { Turn } from "./useTurn";
import { type Effect, ofType } from "./view";

type Lines = [headline: string, detail: string];

function whileChoosing({ choices, picked }: Turn): Lines {
  const [first] = picked;
  if (!first)
    return [
      t("boop.whoGraduates"),
      choices.some(({ squares }) => squares.length > 1) ? t("boop.pickLine") : t("boop.pickOne"),
    ];
  const [only, another] = containing(choices, picked);
  if (only && !another)
    return [t("boop.confirmGraduation", { squares: listed(only.squares) }), t("boop.tapAgainToConfirm")];
  return [
    t("boop.whoGraduates"),
    confirmedBy(choices, picked, first) ? t("boop.pickAloneOrLine", { square: first }) : t("boop.pickAnother"),
  ];
}

function lines(turn: Turn, effects: Effect[]): Lines {
  if (turn.choosing) return whileChoosing(turn);
  if (turn.aim) {
    const headline = turn.tapped
      ? t("boop.tapAgain", { square: turn.aim })
      : t("boop.pieceOnSquare", { who: capital(t(`boop.kind.${turn.kind}`)), square: turn.aim });
    return [headline, turn.forecast ? summary(turn.forecast) : ""];
  }
  if (turn.put)
    return [t("boop.pieceOnSquare", { who: capital(t(`boop.kind.${turn.kind}`)), square: turn.put.square }), ""];
  if (turn.active) {
    const other = turn.kinds.find((kind) => kind !== turn.kind);
    return [t(`boop.put.${turn.kind}`), turn.failed ? t("boop.noAnswer") : other ? t(`boop.orTake.${other}`) : ""];
  }
  const [placed] = ofType(effects, "placed");
  return placed
    ? [t("boop.pieceOnSquare", { who: capital(pieceName(placed)), square: placed.square }), summary(effects)]
    : ["", ""];
}

export function Prompt({ turn, effects, onCancel }: { turn: Turn; effects: Effect[]; onCancel(): void }) {
  const [headline, detail] = lines(turn, effects);
  const spoken = turn.choosing
    ? `${headline} ${detail}`
    : turn.forecast && [turn.tapped ? `${headline}.` : "", t("boop.ifPlayed"), consequences(turn.forecast)].join(" ");
  return (
    <div class="boop-prompt">
      <p>
        <strong>{headline}</strong> <span>{detail}</span>
      </p>
      {turn.choosing && <Button label={t("boop.cancel")} onClick={onCancel} />}
      <div class="unseen" aria-live="polite">
        {spoken}
      </div>
    </div>
  );
}
