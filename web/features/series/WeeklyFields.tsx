import { Problem, type Weekly } from "../../api";
import { Field, Select } from "../../components";
import { t } from "../../i18n";
import { timeZone } from "../notices/push";
import { toField } from "../tournament/dates/times";
import { dayName } from "./series";

const DAYS = [1, 2, 3, 4, 5, 6, 7];

const QUARTER_HOUR = 900_000;

/** An evening that was started by hand at 19:07 was meant for 19:00. */
export const roundedDown = (ms: number): number => ms - (ms % QUARTER_HOUR);

/** The same day and time as that moment, on this device. */
export const weeklyAt = (ms: number): Weekly => ({
  day: new Date(ms).getDay() || 7,
  time: toField(ms).slice(11),
  time_zone: timeZone(),
});

export function checked(weekly: Weekly): Weekly {
  if (!weekly.time) throw new Problem({ code: "no_weekly_time" });
  return weekly;
}

export function WeeklyFields({ value, onChange }: { value: Weekly; onChange(weekly: Weekly): void }) {
  const zones = [...new Set([value.time_zone, timeZone(), "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  return (
    <div class="weekly-fields">
      <Select
        label={t("series.day")}
        options={DAYS.map((day) => [day, dayName(day)])}
        value={value.day}
        onChange={(day) => onChange({ ...value, day })}
      />
      <Field
        label={t("series.time")}
        type="time"
        value={value.time}
        onInput={(typed) => onChange({ ...value, time: typed.currentTarget.value })}
      />
      <Select
        label={t("series.timeZone")}
        options={zones.map((zone) => [zone, zone.replaceAll("_", " ")])}
        value={value.time_zone}
        onChange={(time_zone) => onChange({ ...value, time_zone })}
      />
    </div>
  );
}
