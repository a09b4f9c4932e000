import { Problem, type StageTerms } from "../../../../api";
import { SETTINGS } from "../../../../api/tournaments.generated";
import { Button, Field } from "../../../../components";
import { t } from "../../../../i18n";
import { fromField, toField } from "../../dates/times";
import { allStages, finalFormat } from "../../stages/terms";
import { stageInWords } from "../../stages/words";
import { type Settings, traits } from "../../tournament";
import { SettingField } from "../SettingField";
import { formatsOf, type SettingName, settingsOf } from "../settings";
import { PlayFields } from "./format";
import type { Section, SectionProps } from "./section";

const MOST_LATER_STAGES = 4;
const USUAL_CUT = 8;

export const stages: Section = {
  title: () => t("settings.section.stages"),
  holds: ["stages"],
  gist(settings) {
    const later = allStages(settings).slice(1);
    return later.map(({ format }, at) => stageInWords(format, settings.stages[at]?.advance ?? 0)).join(" ");
  },
  applies: ({ settings }) => settings.stages.length > 0 || !traits(settings).bracket,
  check({ settings, tournament }) {
    if (allStages(settings).some((stage, at) => at < settings.stages.length && traits(stage).bracket))
      throw new Problem({ code: "stage_after_knockout" });
    settings.stages.forEach(({ advance, starts_at }, at) => {
      if (!(Number.isInteger(advance) && advance >= 2 && advance <= (settings.stages[at - 1]?.advance ?? advance)))
        throw new Problem({ code: "bad_advance" });
      if (starts_at && starts_at !== tournament?.stages[at]?.starts_at && starts_at < Date.now())
        throw new Problem({ code: "past_start" });
    });
  },
  Fields: StagesFields,
};

function StagesFields(props: SectionProps) {
  const { settings, change } = props;
  const [{ stages }, all] = [settings, allStages(settings)];
  const mayAdd = stages.length < MOST_LATER_STAGES && !traits(all.at(-1) ?? settings).bracket;
  function add() {
    const advance = Math.min(USUAL_CUT, Math.max(2, Math.ceil((stages.at(-1)?.advance ?? Infinity) / 2)));
    change({
      stages: [
        ...stages,
        { advance: Math.max(advance, props.game.seats[0] ?? 2), format: finalFormat(formatsOf(props.game)) },
      ],
    });
  }
  const replace = (index: number, ...by: StageTerms[]) =>
    change({ stages: stages.flatMap((terms, at) => (at === index ? by : terms)) });
  return (
    <>
      <p class="faint">{t("stages.formNote")}</p>
      {stages.map((terms, at) => (
        <StageFields
          key={`${at} ${stages.length}`}
          {...props}
          number={at + 2}
          terms={terms}
          settings={all[at + 1] ?? settings}
          followsKnockout={traits(all[at] ?? settings).bracket}
          change={(more) => replace(at, { ...terms, ...more })}
          onRemove={() => replace(at)}
        />
      ))}
      {mayAdd && (
        <div class="row">
          <Button label={t("stages.add")} onClick={add} />
        </div>
      )}
    </>
  );
}

function StageFields(
  props: SectionProps & {
    number: number;
    terms: StageTerms;
    followsKnockout: boolean;
    change(changes: Partial<Settings | StageTerms>): void;
    onRemove(): void;
  },
) {
  const { number, terms, settings, change } = props;
  const present = props.tournament?.stage ?? 1;
  const begun = number <= present;
  const offered = settingsOf(settings).filter((name) => SETTINGS[name].per_stage && !(begun && SETTINGS[name].fixed));
  const fields = (...names: SettingName[]) =>
    names
      .filter((name) => offered.includes(name))
      .map((name) => <SettingField key={name} name={name} settings={settings} onChange={change} />);
  return (
    <fieldset class="stage-fields">
      <legend>{t("stages.number", { number })}</legend>
      <div class="stack">
        {props.followsKnockout && <p class="hint">{t("error.stage_after_knockout")}</p>}
        {!begun && (
          <div class="pair">
            <Field
              label={t("stages.advance", { number: number - 1 })}
              inputMode="numeric"
              defaultValue={`${terms.advance || ""}`}
              onInput={(typed) => change({ advance: Number(typed.currentTarget.value) || 0 })}
            />
            <Field
              label={t("stages.start")}
              note={t("stages.startNote")}
              type="datetime-local"
              defaultValue={toField(settings.starts_at)}
              onChange={(typed) => change({ starts_at: fromField(typed.currentTarget.value) ?? 0 })}
            />
          </div>
        )}
        {number < present ? (
          <p class="faint">{t("stages.isOver")}</p>
        ) : (
          <>
            <PlayFields {...props} fields={fields} begun={begun} />
            {fields("pacing")}
            <div class="pair">{fields("rest", "seating")}</div>
          </>
        )}
        {!begun && (
          <div class="row">
            <Button label={t("stages.remove", { number })} onClick={props.onRemove} />
          </div>
        )}
      </div>
    </fieldset>
  );
}
