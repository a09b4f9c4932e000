// A run that the player builds step by step. The server judges each step.

import { Problem, t, useEffect, useRef, useState } from "/kit.js";
import { legSteps, legsOf, type Part, type RaceControls, runOf, type Stride } from "../view";
import { explainPreviewError, previewRun, type RunPreview } from "./previews";

/** The run so far, the hand as it lay at the first step, and the places in it of the cards that have been played. */
type Progress = RunPreview & { hand: string[]; places: number[] };

/** Leg steps. If they are equal, it is the body that could go further. */
export interface Shortfall {
  taken: number;
  possible: number;
}

export type StepPlan = ReturnType<typeof useStepPlan>;

export function useStepPlan(seat: number, hand: string[], controls: RaceControls | null) {
  const trail = useRef<Progress[]>([]).current;
  const queue = useRef({ last: Promise.resolve(), closed: false }).current;
  const [refusal, setRefusal] = useState<{ say(): string } | null>(null);
  const [shortfall, setShortfall] = useState<Shortfall | null>(null);
  const [, redraw] = useState({});
  const now = (): Progress =>
    trail.at(-1) ?? { strides: [], open: [], unplayed: hand, finishes: false, hand, places: [] };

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
      setShortfall(null);
      try {
        await press(controls);
      } catch (problem) {
        setRefusal({ say: () => explainPreviewError(problem) });
      }
      redraw({});
    });
  }

  async function attempt(controls: RaceControls, strides: Stride[], places: number[]) {
    trail.push({ ...(await previewRun(controls, seat, runOf(strides))), hand: now().hand, places });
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

  const send = (controls: RaceControls) => controls.act(runOf(now().strides)).catch(() => {});

  const submit = () =>
    inTurn(async (controls) => {
      const { unplayed } = now();
      if (unplayed.length) throw new Problem({ reason: "cards_unplayed", params: { cards: unplayed.join(" ") } });
      const short = await shortfallOf(now(), controls, seat);
      return short ? setShortfall(short) : send(controls);
    });

  return {
    ...now(),
    begun: trail.length > 0,
    refusal: refusal?.say() ?? null,
    /** Set while the player is being asked whether they mean to leave steps untaken. */
    shortfall,
    play,
    step,
    undo: () => inTurn(() => trail.pop()),
    submit,
    submitAnyway: () => inTurn(send),
    planOn: () => setShortfall(null),
  };
}

/** Measures a run against the table's own walk with the same cards in the same order. */
async function shortfallOf({ strides, open }: Progress, controls: RaceControls, seat: number) {
  const cards = strides.map(({ card }) => card);
  const [taken, onCards] = [legSteps(strides), cards.flatMap(legsOf).length];
  // With no answer the player is asked all the same, and can still run.
  const walked = taken < onCards && (await previewRun(controls, seat, `run ${cards.join(" ")}`).catch(() => null));
  const openLegs = open.filter((part) => part !== "B").length;
  const possible = Math.max(walked ? legSteps(walked.strides) : onCards, taken + openLegs);
  return possible > taken || open.length ? { taken, possible } : null;
}
