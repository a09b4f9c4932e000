import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../../../api";
import { Button } from "../../../components";
import { t } from "../../../i18n";
import { Icon } from "../art/Icon";
import { Caption, Card } from "../Card";
import { CloseUp, type PanelProps } from "../CloseUp";
import { cardName, lettered } from "../format";
import { after, PARTS, type Part, type RaceControls, runOf, type Stride, unusedLegs } from "../view";
import { explainPreviewError, previewRun, type RunPreview } from "./previews";
import { RunSummary } from "./RunSummary";

interface Props extends PanelProps {
  hand: string[];
  onSwitch(): void;
}

/** The run so far, and the places in the hand of the cards that it has played. */
type Progress = RunPreview & { places: number[] };

/** The player takes each step, and the server judges it. */
export function StepPlanner({ runner, hand, controls, hints, onSwitch }: Props) {
  const trail = useRef<Progress[]>([]).current;
  const queue = useRef({ last: Promise.resolve(), closed: false }).current;
  const [refusal, setRefusal] = useState<{ say(): string } | null>(null);
  const [, redraw] = useState({});
  const now = (): Progress => trail.at(-1) ?? { strides: [], open: [], unplayed: hand, finishes: false, places: [] };

  useEffect(
    () => () => {
      queue.closed = true;
    },
    [queue],
  );

  // Presses wait their turn: each builds on the answer to the one before, however late that comes.
  function inTurn(press: (controls: RaceControls) => unknown) {
    if (!controls) return;
    queue.last = queue.last.then(async () => {
      if (queue.closed) return;
      setRefusal(null);
      try {
        await press(controls);
      } catch (problem) {
        setRefusal({ say: () => explainPreviewError(problem) });
      }
      redraw({});
    });
  }

  async function attempt(controls: RaceControls, strides: Stride[], places: number[]) {
    trail.push({ ...(await previewRun(controls, runner.seat, runOf(strides))), places });
  }

  const play = (card: string, place: number) =>
    inTurn((controls) => {
      const { strides, places } = now();
      return places.includes(place) || attempt(controls, [...strides, { card, steps: [] }], [...places, place]);
    });

  const step = (part: Part) =>
    inTurn((controls) => {
      const { strides, places } = now();
      const last = strides.at(-1);
      if (!last) return setRefusal({ say: () => t("bugrace.cardFirst") });
      return attempt(controls, [...strides.slice(0, -1), { ...last, steps: [...last.steps, part] }], places);
    });

  const go = () =>
    inTurn((controls) => {
      const { strides, unplayed } = now();
      if (unplayed.length) throw new Problem({ reason: "cards_unplayed", params: { cards: unplayed.join(" ") } });
      return controls.act(runOf(strides)).catch(() => {});
    });

  const { strides, open, unplayed, finishes, places } = now();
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
          <button type="button" class="button" aria-disabled={!trail.length} onClick={() => inTurn(() => trail.pop())}>
            <Icon name="undo" /> {t("bugrace.undo")}
          </button>
        </div>
      </div>
      <RunSummary runner={runner} hand={hand} strides={strides} finishes={finishes} refusal={refusal?.say() ?? null} />
      <div class="race-actions">
        <Button label={t("bugrace.orderCards")} onClick={onSwitch} />
        <Button label={t("bugrace.submitRun")} tone={unplayed.length ? "" : "primary"} data-first onClick={go} />
      </div>
      {hints && <p class="hint">{t("bugrace.hintSteps")}</p>}
    </>
  );
}
