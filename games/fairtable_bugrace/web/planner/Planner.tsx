import { t, useLayoutEffect, useRef, useState } from "/kit.js";
import { Cards } from "../Card";
import { CloseUp, type PanelProps, type Runner } from "../CloseUp";
import { after, stridesOf, type View } from "../view";
import { CardOrderPlanner } from "./CardOrderPlanner";
import { RunSummary } from "./RunSummary";
import { StepPlanner } from "./StepPlanner";
import { useStepPlan } from "./useStepPlan";

/** The run phase: either way of planning, and then the plan while it waits for the others. */
export function Planner({ view: { hand = [], run }, ...shared }: PanelProps & { view: View }) {
  const [order, setOrder] = useState(hand);
  const [way, setWay] = useState<"order" | "steps" | null>(null);
  // Held here, so that the steps are still there after a look at the other way.
  const plan = useStepPlan(shared.runner.seat, order, shared.controls);
  const root = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (way) root.current?.querySelector<HTMLElement>("[data-play], [data-order]")?.focus({ preventScroll: true });
  }, [way]);

  function toOrder() {
    const rest = plan.hand.filter((_, place) => !plan.places.includes(place));
    setOrder([...plan.strides.map(({ card }) => card), ...rest]);
    setWay("order");
  }

  return (
    <div class="race-planner" ref={root}>
      {run ? (
        <Planned runner={shared.runner} hand={hand} run={run} />
      ) : way === "steps" ? (
        <StepPlanner {...shared} plan={plan} onSwitch={toOrder} />
      ) : (
        <CardOrderPlanner
          {...shared}
          order={order}
          stepsKept={plan.begun}
          onOrder={setOrder}
          onSwitch={() => setWay("steps")}
        />
      )}
    </div>
  );
}

function Planned({ runner, hand, run }: { runner: Runner; hand: string[]; run: string }) {
  const strides = stridesOf(run);
  return (
    <>
      <div class="race-workspace">
        <CloseUp runner={runner} pose={after(runner.start, strides)} />
        <div class="race-choices">
          <Cards label={t("bugrace.planned")} cards={strides} />
        </div>
      </div>
      <RunSummary runner={runner} hand={hand} strides={strides} />
    </>
  );
}
