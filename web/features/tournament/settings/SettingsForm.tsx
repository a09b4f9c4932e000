import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Clock, Problem, type Tournament } from "../../../api";
import { SETTINGS } from "../../../api/tournaments.generated";
import { Field, type Fields, Form, RadioGroup, ReasonField, requiredReason } from "../../../components";
import { type Game, gameNamed, games } from "../../../games";
import { t } from "../../../i18n";
import { clockName } from "../../../i18n/format";
import { GameChoice, ModeChoice } from "../../lobby/TableSettings";
import { type Settings, traits } from "../tournament";
import { ScoringFields, scoringChanges } from "./ScoringFields";
import { SettingField } from "./SettingField";
import { defaultSettings, formatsOf, isDuel, type SettingName, settingsOf } from "./settings";

const SLOWER: Clock[] = [
  { initial: 900, increment: 10 },
  { initial: 1800, increment: 20 },
];

const UP_FRONT: SettingName[] = ["in_person", "rated"];

const localTime = (ms: number) => new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** Creates a tournament, or changes `tournament`. Only what was changed is submitted, so that two directors do not undo each other. */
export function SettingsForm(props: {
  tournament?: Tournament;
  /** Only an approved organiser's tournament can be rated. */
  approved: boolean;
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

  async function submit(typed: Fields) {
    if (!settings.name.trim()) throw new Problem({ code: "untitled" });
    if (changes.starts_at && changes.starts_at < Date.now()) throw new Problem({ code: "past_start" });
    const scoring = scoringChanges(typed, settings.scoring);
    const changed = Object.keys({ ...changes, ...scoring }).length > 0;
    await props.onSubmit({
      ...(!notStarted && changed && { why: requiredReason(typed) }),
      ...(!tournament && { game: game.id }),
      ...changes,
      ...(!traits(settings).in_rounds && settings.pacing === "manual" && { pacing: "automatic" }),
      ...(Object.keys(scoring).length > 0 && { scoring }),
    });
  }

  const { length } = traits(settings);
  const offered = settingsOf(settings).filter(
    (name) =>
      !(tournament?.round && SETTINGS[name].fixed) &&
      name !== "starts_at" &&
      (name !== "best_of" || isDuel(game)) &&
      (name !== "rated" || (props.approved && !settings.in_person)),
  );
  const fields = (wanted: (name: SettingName) => boolean) =>
    offered.filter(wanted).map((name) => <SettingField key={name} name={name} settings={settings} onChange={change} />);
  const ofType = (type: string) =>
    fields((name) => name !== length && !UP_FRONT.includes(name) && typeof settings[name] === type);

  return (
    <Form submit={props.submit} onSubmit={submit}>
      <Field
        label={t("settings.label.name")}
        value={settings.name}
        maxLength={64}
        onInput={(e) => change({ name: e.currentTarget.value })}
      />
      {!tournament && <GameChoice value={game} onChange={changeGame} />}
      {!notStarted && <p class="hint">{t(tournament.round ? "settings.roundStandsNote" : "settings.startedNote")}</p>}
      <ModeChoice
        game={game}
        value={String(settings.options.mode ?? game.modes()[0]?.id)}
        onChange={(mode) => change({ options: { ...settings.options, mode } })}
      />
      {!tournament?.round && (
        <>
          <RadioGroup
            label={t("settings.label.format")}
            options={formatsOf(game).map((format) => [format, t(`settings.choice.${format}`)])}
            value={settings.format}
            onChange={(format) => change({ format })}
          />
          <p class="faint">{t(`tournament.formatNote.${settings.format}`)}</p>
        </>
      )}
      <RadioGroup
        label={t("settings.label.clock")}
        options={[...clocks.keys()].map((name) => [name, name])}
        value={clockName(settings.clock)}
        onChange={(name) => change({ clock: clocks.get(name) })}
      />
      <div>
        {fields((name) => UP_FRONT.includes(name))}
        {settings.in_person && <p class="faint">{t("settings.inPersonNote")}</p>}
      </div>
      <div class="pair">
        {fields((name) => name === length)}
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
      {ofType("string")}
      <details>
        <summary>{t("settings.moreSettings")}</summary>
        <div class="stack">
          <div>{ofType("boolean")}</div>
          <div class="pair">{ofType("number")}</div>
          <ScoringFields key={game.id} scoring={settings.scoring} />
        </div>
      </details>
      {!notStarted && <ReasonField />}
      {props.children}
    </Form>
  );
}
