// Two lines under the bed: what to do now, or else what just happened.

import { capital, pieceName, say } from "./format";
import { confirmedBy, containing } from "./graduation";
import { consequences, summary } from "./narration";
import type { Turn } from "./useTurn";
import { type Effect, ofType } from "./view";

type Lines = [headline: string, detail: string];

function whileChoosing({ choices, picked }: Turn): Lines {
  const [first] = picked;
  if (!first) return [say.whoGraduates, choices.some(({ squares }) => squares.length > 1) ? say.pickLine : say.pickOne];
  const [only, another] = containing(choices, picked);
  if (only && !another) return [say.toGraduate(only.squares), say.tapToConfirm];
  return [say.whoGraduates, confirmedBy(choices, picked, first) ? say.aloneOrLine(first) : say.pickAnother];
}

function lines(turn: Turn, effects: Effect[]): Lines {
  if (turn.choosing) return whileChoosing(turn);
  if (turn.aim) {
    const headline = turn.tapped ? say.tapAgain(turn.aim) : say.on(capital(say.kinds[turn.kind]), turn.aim);
    return [headline, turn.forecast ? summary(turn.forecast) : ""];
  }
  if (turn.put) return [say.on(capital(say.kinds[turn.kind]), turn.put.square), ""];
  if (turn.active) {
    const other = turn.kinds.find((kind) => kind !== turn.kind);
    return [say.put[turn.kind], turn.failed ? say.noAnswer : other ? say.orSwap[other] : ""];
  }
  const [placed] = ofType(effects, "placed");
  return placed ? [say.on(capital(pieceName(placed)), placed.square), summary(effects)] : ["", ""];
}

export function Prompt({ turn, effects, onCancel }: { turn: Turn; effects: Effect[]; onCancel(): void }) {
  const [headline, detail] = lines(turn, effects);
  const spoken = turn.choosing
    ? `${headline} ${detail}`
    : turn.forecast && [turn.tapped ? `${headline}.` : "", say.ifPlayed, consequences(turn.forecast)].join(" ");
  return (
    <div class="boop-prompt">
      <p>
        <strong>{headline}</strong> <span>{detail}</span>
      </p>
      {turn.choosing && (
        <button type="button" class="button" onClick={onCancel}>
          {say.cancel}
        </button>
      )}
      <div class="unseen" aria-live="polite">
        {spoken}
      </div>
    </div>
  );
}
