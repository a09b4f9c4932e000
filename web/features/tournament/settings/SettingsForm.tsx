import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Clock, Problem } from "../../../api/shapes";
import { Choice, Field, type Fields, Form, Select, Tick } from "../../../components/forms";
import { gameNamed, games } from "../../../games";
import type { Game } from "../../../games/game";
import { phrasebook } from "../../../i18n";
import { clockName } from "../../../i18n/format";
import { names, span } from "../format";
import { isKnockout, type Terms, type Tournament } from "../shapes";
import { formats, formatsOf, isDuel, labels, usualTerms } from "./defaults";
import { ScoringFields, scoringChanges } from "./ScoringFields";

const words = phrasebook({
  more: ["More settings", "Другие настройки"],
  byHand: ["Leave it empty to start by hand.", "Оставьте пустым, чтобы запустить вручную."],
  fixed: ["The format and the clock are fixed once play starts.", "После старта систему и контроль изменить нельзя."],
});

const upTo = (most: number) => Array.from({ length: most }, (_, index) => index + 1);
const minutes = (...counts: number[]) => counts.map((count) => count * 60);
const STEPS = {
  rounds: upTo(30),
  cycles: [1, 2],
  best_of: upTo(9),
  byes: [0, ...upTo(5)],
  duration: minutes(10, 15, 20, 30, 45, 60, 90, 120, 180, 240),
  rest: [0, 5, 15, 30, ...minutes(1, 2, 5, 10, 15, 30, 60, 1440)],
  seating: [30, ...minutes(1, 2, 5, 10, 15, 30, 60, 1440)],
  spectator_delay: [0, 15, 30, ...minutes(1, 2, 5, 15)],
};
const TIMES = ["duration", "rest", "seating", "spectator_delay"];
const SLOWER: Clock[] = [
  { initial: 900, increment: 10 },
  { initial: 1800, increment: 20 },
];

const localTime = (ms: number) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** Makes an event, or amends `event`. Only what was changed is submitted, so that two directors do not undo each other. */
export function TermsForm(props: {
  event?: Tournament;
  submit: string;
  onSubmit(changes: object): Promise<unknown>;
  children?: ComponentChildren;
}) {
  const { event } = props;
  const [changes, setChanges] = useState<Partial<Terms>>({});
  const game = (gameNamed(event?.game ?? changes.game ?? "") ?? games[0]) as Game;
  const terms = { ...(event ?? usualTerms(game, changes.format)), ...changes };
  const change = (more: Partial<Terms>) => setChanges({ ...changes, ...more });
  const loose = !event || event.status === "entry";
  const [swiss, arena] = [terms.format === "swiss", terms.format === "arena"];
  const clocks = new Map([...game.clocks, ...(isDuel(game) ? SLOWER : []), terms.clock].map((c) => [clockName(c), c]));

  function changeGame(chosen: Game) {
    const { clock, options, format } = usualTerms(chosen);
    change({
      game: chosen.id,
      best_of: 1,
      clock,
      options,
      format: formatsOf(chosen).includes(terms.format) ? terms.format : format,
    });
  }

  async function submit(fields: Fields) {
    if (!terms.name.trim()) throw new Problem({ code: "untitled" });
    if (changes.starts_at && changes.starts_at < Date.now()) throw new Problem({ code: "past_start" });
    const scoring = scoringChanges(fields, terms.scoring);
    await props.onSubmit({
      ...(!event && { game: game.id }),
      ...changes,
      ...(arena && terms.pacing === "manual" && { pacing: "automatic" }),
      ...(Object.keys(scoring).length > 0 && { scoring }),
    });
  }

  const amount = (term: keyof typeof STEPS) => (
    <Select
      label={labels[term]}
      options={[...new Set([...STEPS[term], terms[term]])]
        .sort((a, b) => a - b)
        .map((step) => [step, TIMES.includes(term) ? span(step) : `${step}`])}
      value={terms[term]}
      onChange={(value) => change({ [term]: value })}
    />
  );
  const tick = (term: "check_in" | "late_entry" | "private" | "bots" | "commentary") => (
    <Tick label={labels[term]} checked={terms[term]} onChange={(value) => change({ [term]: value })} />
  );
  const either = <Term extends "entry" | "pacing">(term: Term, ...values: Terms[Term][]) => (
    <Choice
      legend={labels[term]}
      options={values.map((value) => [value, labels[value]])}
      value={terms[term]}
      onChange={(value) => change({ [term]: value })}
    />
  );

  return (
    <Form submit={props.submit} onSubmit={submit}>
      <Field
        label={labels.name}
        value={terms.name}
        maxLength={64}
        onInput={(e) => change({ name: e.currentTarget.value })}
      />
      {!event && (
        <Choice legend={labels.game} options={games.map((g) => [g, g.title()])} value={game} onChange={changeGame} />
      )}
      {loose ? (
        <>
          {game.modes().length > 1 && (
            <Choice
              legend={labels.options}
              options={game.modes().map((mode) => [mode.id, mode.name])}
              value={terms.options.mode ?? game.modes()[0]?.id}
              onChange={(mode) => change({ options: { ...terms.options, mode } })}
            />
          )}
          <Choice
            legend={labels.format}
            options={formatsOf(game).map((format) => [format, names[format]])}
            value={terms.format}
            onChange={(format) => change({ format })}
          />
          <p class="faint">{formats[terms.format]}</p>
          <Choice
            legend={labels.clock}
            options={[...clocks.keys()].map((name) => [name, name])}
            value={clockName(terms.clock)}
            onChange={(name) => change({ clock: clocks.get(name) })}
          />
        </>
      ) : (
        <p class="faint">{words.fixed}</p>
      )}
      <div class="pair">
        {swiss && amount("rounds")}
        {loose && terms.format === "round_robin" && amount("cycles")}
        {loose && isKnockout(terms) && isDuel(game) && amount("best_of")}
        {loose && arena && amount("duration")}
        {loose && (
          <Field
            label={labels.starts_at}
            note={words.byHand}
            type="datetime-local"
            defaultValue={event?.starts_at ? localTime(event.starts_at) : ""}
            onChange={(typed) => change({ starts_at: new Date(typed.currentTarget.value).getTime() || 0 })}
          />
        )}
      </div>
      {either("entry", "open", "invite")}
      {!arena && either("pacing", "automatic", "manual")}
      <details>
        <summary>{words.more}</summary>
        <div class="stack">
          <div>
            {loose && tick("check_in")}
            {(swiss || arena) && tick("late_entry")}
            {loose && tick("private")}
            {loose && tick("bots")}
            {loose && tick("commentary")}
          </div>
          <div class="pair">
            {amount("rest")}
            {amount("seating")}
            {swiss && amount("byes")}
            {loose && amount("spectator_delay")}
          </div>
          <ScoringFields key={game.id} scoring={terms.scoring} />
        </div>
      </details>
      {props.children}
    </Form>
  );
}
