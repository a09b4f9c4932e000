import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Clock, Problem, type Tournament } from "../../../api";
import { Checkbox, Field, type Fields, Form, RadioGroup, Select } from "../../../components";
import { gameNamed, games } from "../../../games";
import type { Game } from "../../../games/game";
import { t } from "../../../i18n";
import { clockName } from "../../../i18n/format";
import { formatDuration } from "../format";
import { isKnockout, type Settings } from "../tournament";
import { defaultSettings, formatsOf, isDuel } from "./defaults";
import { ScoringFields, scoringChanges } from "./ScoringFields";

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

/** Creates a tournament, or changes `tournament`. Only what was changed is submitted, so that two directors do not undo each other. */
export function SettingsForm(props: {
  tournament?: Tournament;
  submit: string;
  onSubmit(changes: object): Promise<unknown>;
  children?: ComponentChildren;
}) {
  const { tournament } = props;
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const game = (gameNamed(tournament?.game ?? changes.game ?? "") ?? games[0]) as Game;
  const settings = { ...(tournament ?? defaultSettings(game, changes.format)), ...changes };
  const change = (more: Partial<Settings>) => setChanges({ ...changes, ...more });
  const notStarted = !tournament || tournament.status === "entry";
  const [swiss, arena] = [settings.format === "swiss", settings.format === "arena"];
  const clocks = new Map(
    [...game.clocks, ...(isDuel(game) ? SLOWER : []), settings.clock].map((c) => [clockName(c), c]),
  );

  function changeGame(chosen: Game) {
    const { clock, options, format } = defaultSettings(chosen);
    change({
      game: chosen.id,
      best_of: 1,
      clock,
      options,
      format: formatsOf(chosen).includes(settings.format) ? settings.format : format,
    });
  }

  async function submit(fields: Fields) {
    if (!settings.name.trim()) throw new Problem({ code: "untitled" });
    if (changes.starts_at && changes.starts_at < Date.now()) throw new Problem({ code: "past_start" });
    const scoring = scoringChanges(fields, settings.scoring);
    await props.onSubmit({
      ...(!tournament && { game: game.id }),
      ...changes,
      ...(arena && settings.pacing === "manual" && { pacing: "automatic" }),
      ...(Object.keys(scoring).length > 0 && { scoring }),
    });
  }

  const amount = (setting: keyof typeof STEPS) => (
    <Select
      label={t(`settings.label.${setting}`)}
      options={[...new Set([...STEPS[setting], settings[setting]])]
        .sort((a, b) => a - b)
        .map((step) => [step, TIMES.includes(setting) ? formatDuration(step) : `${step}`])}
      value={settings[setting]}
      onChange={(value) => change({ [setting]: value })}
    />
  );
  const tick = (setting: "check_in" | "late_entry" | "private" | "bots" | "commentary") => (
    <Checkbox
      label={t(`settings.label.${setting}`)}
      checked={settings[setting]}
      onChange={(value) => change({ [setting]: value })}
    />
  );
  const either = (setting: "entry" | "pacing", ...values: Settings["entry" | "pacing"][]) => (
    <RadioGroup
      legend={t(`settings.label.${setting}`)}
      options={values.map((value) => [value, t(`settings.label.${value}`)])}
      value={settings[setting]}
      onChange={(value) => change({ [setting]: value })}
    />
  );

  return (
    <Form submit={props.submit} onSubmit={submit}>
      <Field
        label={t("settings.label.name")}
        value={settings.name}
        maxLength={64}
        onInput={(e) => change({ name: e.currentTarget.value })}
      />
      {!tournament && (
        <RadioGroup
          legend={t("settings.label.game")}
          options={games.map((g) => [g, g.title()])}
          value={game}
          onChange={changeGame}
        />
      )}
      {notStarted ? (
        <>
          {game.modes().length > 1 && (
            <RadioGroup
              legend={t("settings.label.options")}
              options={game.modes().map((mode) => [mode.id, mode.name])}
              value={settings.options.mode ?? game.modes()[0]?.id}
              onChange={(mode) => change({ options: { ...settings.options, mode } })}
            />
          )}
          <RadioGroup
            legend={t("settings.label.format")}
            options={formatsOf(game).map((format) => [format, t(`tournament.format.${format}`)])}
            value={settings.format}
            onChange={(format) => change({ format })}
          />
          <p class="faint">{t(`tournament.formatNote.${settings.format}`)}</p>
          <RadioGroup
            legend={t("settings.label.clock")}
            options={[...clocks.keys()].map((name) => [name, name])}
            value={clockName(settings.clock)}
            onChange={(name) => change({ clock: clocks.get(name) })}
          />
        </>
      ) : (
        <p class="faint">{t("settings.fixedNote")}</p>
      )}
      <div class="pair">
        {swiss && amount("rounds")}
        {notStarted && settings.format === "round_robin" && amount("cycles")}
        {notStarted && isKnockout(settings) && isDuel(game) && amount("best_of")}
        {notStarted && arena && amount("duration")}
        {notStarted && (
          <Field
            label={t("settings.label.starts_at")}
            note={t("settings.startTimeHint")}
            type="datetime-local"
            defaultValue={tournament?.starts_at ? localTime(tournament.starts_at) : ""}
            onChange={(typed) => change({ starts_at: new Date(typed.currentTarget.value).getTime() || 0 })}
          />
        )}
      </div>
      {either("entry", "open", "invite")}
      {!arena && either("pacing", "automatic", "manual")}
      <details>
        <summary>{t("settings.moreSettings")}</summary>
        <div class="stack">
          <div>
            {notStarted && tick("check_in")}
            {(swiss || arena) && tick("late_entry")}
            {notStarted && tick("private")}
            {notStarted && tick("bots")}
            {notStarted && tick("commentary")}
          </div>
          <div class="pair">
            {amount("rest")}
            {amount("seating")}
            {swiss && amount("byes")}
            {notStarted && amount("spectator_delay")}
          </div>
          <ScoringFields key={game.id} scoring={settings.scoring} />
        </div>
      </details>
      {props.children}
    </Form>
  );
}
