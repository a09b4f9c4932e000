import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Problem, type Tournament } from "../../../api";
import { SETTINGS } from "../../../api/tournaments.generated";
import { ErrorMessage, Field, type Fields, Form, ReasonField, requiredReason } from "../../../components";
import type { GameDescription } from "../../../games";
import { t } from "../../../i18n";
import { type Settings, traits } from "../tournament";
import { Fold } from "./Fold";
import { settingsInWords } from "./inWords";
import { ScoringFields, scoringChanges } from "./ScoringFields";
import { SettingField } from "./SettingField";
import { SECTIONS, sectionAbout } from "./sections";
import type { Section, SectionProps } from "./sections/section";
import { asSent, type Changes, type SettingName, settingsOf } from "./settings";

/** Where a refusal is shown. */
type Place = Section | "name" | "more";

/** Creates a tournament, or changes `tournament`. Only `changes` are submitted, so that two directors do not undo each other. */
export function SettingsForm(props: {
  tournament?: Tournament;
  game: GameDescription;
  /** What the settings are where there is no change. */
  base: Settings;
  changes: Changes;
  onChange(changes: Changes): void;
  /** Only an approved organiser's tournament can be rated. */
  approved: boolean;
  submit: string;
  waiting?: boolean;
  onSubmit(changes: object): Promise<unknown>;
  /** What stands below the name. */
  top?: ComponentChildren;
  /** When it changes, the sections' fields are filled in afresh. */
  filling?: string;
  /** A further section, which holds no setting. */
  extra?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const { tournament, game, changes } = props;
  const [points, setPoints] = useState<Record<string, Fields>>({});
  const [fault, setFault] = useState<{ in: Place; error: unknown }>();
  const settings = { ...props.base, ...changes };
  const started = tournament && tournament.status !== "entry";
  const change = (more: Changes) => props.onChange({ ...changes, ...more });

  const offered = settingsOf(settings).filter(
    (name) =>
      !(tournament?.round && SETTINGS[name].fixed) &&
      (name !== "commentary" || game.hasHands) &&
      (name !== "rated" || (props.approved && !settings.in_person)),
  );
  const fields = (...names: SettingName[]) =>
    names
      .filter((name) => offered.includes(name))
      .map((name) => <SettingField key={name} name={name} settings={settings} onChange={change} />);
  const given: SectionProps = { settings, tournament, game, change, fields };
  const sections = SECTIONS.filter((section) => section.applies?.(given) ?? true);
  const others = offered.filter((name) => !SECTIONS.some((section) => section.holds.includes(name)));
  const ofType = (type: string) => fields(...others.filter((name) => typeof settings[name] === type));
  const errorIn = (place: Place) => (fault?.in === place ? fault.error : undefined);

  async function submit(typed: Fields, form: HTMLFormElement) {
    setFault(undefined);
    if (!settings.name.trim()) {
      form.querySelector("input")?.focus();
      return setFault({ in: "name", error: new Problem({ code: "untitled" }) });
    }
    let checked: Place | undefined;
    try {
      for (checked of sections) checked.check?.(given);
      checked = "more";
      const scoring = scoringChanges(typed, settings.scoring);
      checked = undefined;
      const changed = Object.keys({ ...changes, ...scoring }).length > 0;
      await props.onSubmit({
        ...(started && changed && { why: requiredReason(typed) }),
        ...asSent(changes),
        ...(!traits(settings).in_rounds && settings.pacing === "manual" && { pacing: "automatic" }),
        ...(Object.keys(scoring).length > 0 && { scoring }),
      });
    } catch (error) {
      const place = checked ?? sectionAbout(error, sections, [...others, "scoring"]);
      if (!place) throw error;
      setFault({ in: place, error });
    }
  }

  return (
    <Form submit={props.submit} waiting={props.waiting ?? false} onSubmit={submit}>
      <Field
        label={t("settings.label.name")}
        value={settings.name}
        maxLength={64}
        onInput={(e) => change({ name: e.currentTarget.value })}
      />
      <ErrorMessage error={!settings.name.trim() && errorIn("name")} />
      {props.top}
      {started && <p class="hint">{t(tournament.round ? "settings.roundStandsNote" : "settings.startedNote")}</p>}
      <p class="in-words" role="status">
        {settingsInWords(settings, !started)}
      </p>
      <div>
        {sections.map((section) => (
          <Fold key={section.holds[0]} title={section.title()} gist={section.gist?.(settings)} error={errorIn(section)}>
            <section.Fields key={props.filling} {...given} />
          </Fold>
        ))}
        {props.extra}
        <Fold
          title={t("settings.moreSettings")}
          gist={settings.private ? t("common.unlisted") : ""}
          error={errorIn("more")}
        >
          {ofType("string")}
          <div>{ofType("boolean")}</div>
          <div class="pair">{ofType("number")}</div>
          <ScoringFields
            scoring={settings.scoring}
            typed={points[game.id] ?? {}}
            onType={(typed) => setPoints({ ...points, [game.id]: typed })}
          />
        </Fold>
      </div>
      {started && <ReasonField />}
      {props.children}
    </Form>
  );
}
