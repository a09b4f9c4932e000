import { type BoardProps, t } from "/kit.js";
import { Draft } from "./Draft";
import { lookOf, sceneryOf } from "./looks";
import { Planner } from "./planner/Planner";
import { Racecourse } from "./Racecourse";
import { Racers } from "./Racers";
import { TimeOuts } from "./TimeOuts";
import { useKeptFocus } from "./useKeptFocus";
import { type Effect, poseOf, type View } from "./view";

function heading({ phase, kept, run }: View, racing: boolean): string {
  if (!racing || phase === "shuffle") return t(`bugrace.phase.${phase}`);
  if (kept || run) return t("bugrace.waitingForOthers");
  return phase === "draft" ? t("bugrace.keepOneCard") : t("bugrace.planYourRun");
}

export function Board({ frame, history, animate, names, controls, hints }: BoardProps<View, Effect>) {
  const { view, you, step } = frame;
  const panel = useKeptFocus(controls ? step : null);
  const racing = you !== null && view.phase !== "over" && !view.retired.includes(you);
  const runner = racing && {
    seat: you,
    look: lookOf(you, frame.looks[you]),
    start: poseOf(view.bugs[you]),
    track: view.track,
  };
  return (
    <div class={`race-board race-${sceneryOf(frame.look)}`} data-step={step} data-bugs={view.bugs.join("|")}>
      <div class={`race-layout ${racing && !(view.phase === "run" && view.run) ? "race-choosing" : ""}`}>
        <Racecourse frame={frame} history={history} animate={animate} names={names} />
        {frame.players.every(Boolean) && (
          <section class="card race-panel" ref={panel}>
            <header>
              <h2 tabIndex={-1}>{heading(view, racing)}</h2>
              <span class="faint">{t("bugrace.roundNumber", { round: view.round })}</span>
            </header>
            <TimeOuts frame={frame} history={history} />
            {!runner ? (
              <Racers frame={frame} names={names} />
            ) : view.phase === "run" ? (
              <Planner key={step} view={view} runner={runner} controls={controls} hints={hints} />
            ) : (
              <Draft key={step} frame={frame} runner={runner} names={names} controls={controls} hints={hints} />
            )}
            {runner && frame.clock?.per_move && !view.time_outs && (hints || view.round === 1) && (
              <p class="race-note">{t("bugrace.timeOut.rule")}</p>
            )}
          </section>
        )}
      </div>
    </div>
  );
}
