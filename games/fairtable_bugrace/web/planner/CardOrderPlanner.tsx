import { Button, t, useRef } from "/kit.js";
import { Caption, Card, strideName } from "../Card";
import { CloseUp, type PanelProps } from "../CloseUp";
import { cardName } from "../format";
import { after, unusedLegs } from "../view";
import { useRunPreview } from "./previews";
import { RunSummary } from "./RunSummary";

interface Props extends PanelProps {
  order: string[];
  /** The player has begun a run step by step, and can go back to it. */
  stepsKept: boolean;
  onOrder(order: string[]): void;
  onSwitch(): void;
}

/** The player orders the cards, and the table plays each one out. */
export function CardOrderPlanner({ runner, order, stepsKept, controls, hints, onOrder, onSwitch }: Props) {
  const run = `run ${order.join(" ")}`;
  const { answer, failed } = useRunPreview(controls, runner.seat, run);
  const list = useRef<HTMLOListElement>(null);

  // The bug waits where it was for the next answer, instead of darting back to the start.
  const pose = useRef(runner.start);
  if (answer || failed) pose.current = after(runner.start, answer?.strides ?? []);

  function advance(card: string, place: number) {
    if (!controls) return;
    const to = (place || order.length) - 1;
    const others = order.filter((_, at) => at !== place);
    onOrder([...others.slice(0, to), card, ...others.slice(to)]);
    list.current?.querySelectorAll("button")[to]?.focus({ preventScroll: true });
  }

  return (
    <>
      <div class="race-workspace">
        <CloseUp runner={runner} pose={pose.current} />
        <div class="race-choices">
          <ol class="race-cards race-dealt" aria-label={t("bugrace.orderOfPlay")} ref={list}>
            {order.map((card, place) => {
              const stride = answer?.strides[place];
              return (
                <li key={place}>
                  <button
                    type="button"
                    data-order={card}
                    aria-disabled={!controls}
                    onClick={() => advance(card, place)}
                  >
                    <Card key={card} card={card} lost={stride ? unusedLegs(stride) : []} />
                    <span class="race-place" aria-hidden="true">
                      {place + 1}
                    </span>
                    <Caption
                      card={card}
                      says={t("bugrace.reorderCard", {
                        place: place + 1,
                        card: stride ? strideName(stride) : cardName(card),
                      })}
                    />
                  </button>
                </li>
              );
            })}
          </ol>
          <p class="race-note">{t("bugrace.reorderHint")}</p>
        </div>
      </div>
      <RunSummary
        runner={runner}
        hand={order}
        strides={answer?.strides ?? null}
        finishes={answer?.finishes}
        refusal={failed ? t("bugrace.noAnswer") : null}
      />
      <div class="race-actions">
        <Button label={t("bugrace.stepByStep")} aria-disabled={!controls} onClick={() => controls && onSwitch()} />
        <Button
          label={t("bugrace.submitRun")}
          tone="primary"
          data-first
          aria-disabled={!controls}
          onClick={() => controls?.act(run).catch(() => {})}
        />
      </div>
      {stepsKept && <p class="race-note">{t("bugrace.stepsKept")}</p>}
      {hints && answer?.strides.some((stride) => unusedLegs(stride).length) && (
        <p class="hint">{t("bugrace.hintOrder")}</p>
      )}
    </>
  );
}
