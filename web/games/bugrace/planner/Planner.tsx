import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Cards } from "../Card";
import { CloseUp, type Runner } from "../CloseUp";
import { words } from "../format";
import { after, type RaceControls, stridesOf, type View } from "../view";
import { Ordering } from "./CardOrderPlanner";
import { Outcome } from "./RunSummary";
import { Stepping } from "./StepPlanner";

interface Props {
  view: View;
  runner: Runner;
  controls: RaceControls | null;
  hints: boolean;
}

/** The run phase: either way of planning, and then the plan while it waits for the others. */
export function Planner({ view: { hand = [], run }, ...shared }: Props) {
  const [order, setOrder] = useState(hand);
  const [way, setWay] = useState<"order" | "steps" | null>(null);
  const root = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (way) root.current?.querySelector<HTMLElement>("[data-play], [data-order]")?.focus({ preventScroll: true });
  }, [way]);

  return (
    <div class="race-planner" ref={root}>
      {run ? (
        <Planned runner={shared.runner} hand={hand} run={run} />
      ) : way === "steps" ? (
        <Stepping {...shared} hand={order} onSwitch={() => setWay("order")} />
      ) : (
        <Ordering {...shared} order={order} onOrder={setOrder} onSwitch={() => setWay("steps")} />
      )}
    </div>
  );
}

function Planned({ runner, hand, run }: { runner: Runner; hand: string[]; run: string }) {
  const strides = stridesOf(run);
  return (
    <>
      <div class="race-bench race-planned">
        <CloseUp runner={runner} pose={after(runner.start, strides)} />
        <div class="race-choices">
          <Cards label={words.plan} cards={strides} />
        </div>
      </div>
      <Outcome runner={runner} hand={hand} strides={strides} />
    </>
  );
}
