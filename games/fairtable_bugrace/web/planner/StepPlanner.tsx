import { Button, t } from "/kit.js";
import { Icon } from "../art/Icon";
import { Caption, Card } from "../Card";
import { CloseUp, type PanelProps } from "../CloseUp";
import { cardName, lettered } from "../format";
import { after, PARTS, unusedLegs } from "../view";
import { RunSummary } from "./RunSummary";
import { UnusedSteps } from "./UnusedSteps";
import type { StepPlan } from "./useStepPlan";

interface Props extends PanelProps {
  plan: StepPlan;
  onSwitch(): void;
}

/** The player takes each step. */
export function StepPlanner({ runner, plan, hints, onSwitch }: Props) {
  const { hand, strides, open, unplayed, finishes, places, play, step } = plan;
  return (
    <>
      <div class="race-workspace">
        <CloseUp runner={runner} pose={after(runner.start, strides)} lit={open.join("")} />
        <div class="race-choices">
          <ul class="race-cards race-row" aria-label={t("bugrace.hand")}>
            {hand.map((card, place) => {
              const stride = strides[places.indexOf(place)];
              const current = place === places.at(-1);
              return (
                <li key={place}>
                  <button
                    type="button"
                    data-play={card}
                    aria-current={current}
                    aria-disabled={!!stride}
                    onClick={() => play(card, place)}
                  >
                    <Card card={card} used={stride?.steps ?? []} lost={stride && !current ? unusedLegs(stride) : []} />
                    <Caption
                      card={card}
                      says={t(stride ? "bugrace.playedCard" : "bugrace.playCard", { card: cardName(card) })}
                    />
                  </button>
                </li>
              );
            })}
          </ul>
          <fieldset class="race-pad" aria-label={t("bugrace.steps")}>
            {PARTS.map((part) => (
              <button
                key={part}
                type="button"
                class={`button ${open.includes(part) ? "race-open" : ""}`}
                style={{ gridArea: part }}
                data-part={part}
                onClick={() => step(part)}
              >
                {part === "B" ? t("bugrace.bodyButton") : lettered(part)}
                <span class="unseen">
                  {part !== "B" && `, ${t(`bugrace.part.${part}`)}`}
                  {open.includes(part) && `, ${t("bugrace.canStep")}`}
                </span>
              </button>
            ))}
          </fieldset>
          <button type="button" class="button" aria-disabled={!plan.begun} onClick={plan.undo}>
            <Icon name="undo" /> {t("bugrace.undo")}
          </button>
        </div>
      </div>
      <RunSummary runner={runner} hand={hand} strides={strides} finishes={finishes} refusal={plan.refusal} />
      <div class="race-actions">
        <Button label={t("bugrace.orderCards")} onClick={onSwitch} />
        <Button
          label={t("bugrace.submitRun")}
          tone={unplayed.length ? "" : "primary"}
          data-first
          onClick={plan.submit}
        />
      </div>
      <UnusedSteps plan={plan} />
      {hints && <p class="hint">{t("bugrace.hintSteps")}</p>}
    </>
  );
}
