import { SETTINGS } from "../../../api/tournaments.generated";
import { Checkbox, RadioGroup, Select } from "../../../components";
import { t } from "../../../i18n";
import type { Settings } from "../tournament";
import { formatAmount, type SettingName } from "./settings";

const minutes = (...counts: number[]) => counts.map((count) => count * 60);
const WAITS = [30, ...minutes(1, 2, 5, 10, 15, 30, 60, 1440, 3 * 1440, 7 * 1440)];
/** Any other duration is offered `WAITS`, and any other number its whole range. */
const STEPS: Partial<Record<SettingName, number[]>> = {
  byes: [0, 1, 2, 3, 4, 5],
  duration: minutes(10, 15, 20, 30, 45, 60, 90, 120, 180, 240),
  groups: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64, 128, 256],
  rest: [0, 5, 15, ...WAITS],
  team_best: [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20],
  spectator_delay: [0, 15, 30, ...minutes(1, 2, 5, 15)],
};

export function stepsOf(name: SettingName): number[] {
  const [least, most] = SETTINGS[name].within;
  return (
    STEPS[name] ?? (SETTINGS[name].duration ? WAITS : Array.from({ length: most - least + 1 }, (_, n) => least + n))
  );
}

/** The control that suits the setting's type. */
export function SettingField(props: {
  name: SettingName;
  settings: Settings;
  steps?: number[];
  onChange(changes: object): void;
}) {
  const { name } = props;
  const [label, value] = [t(`settings.label.${name}`), props.settings[name] ?? 0];
  const onChange = (chosen: unknown) => props.onChange({ [name]: chosen });
  if (typeof value === "boolean") return <Checkbox label={label} checked={value} onChange={onChange} />;
  if (typeof value === "string") {
    const options = SETTINGS[name].choices.map((choice): [string, string] => [choice, t(`settings.choice.${choice}`)]);
    return <RadioGroup label={label} options={options} value={value} onChange={onChange} />;
  }
  const options = [...new Set([...(props.steps ?? stepsOf(name)), value])].sort((a, b) => a - b);
  return (
    <Select label={label} options={options.map((n) => [n, formatAmount(name, n)])} value={value} onChange={onChange} />
  );
}
