import { Problem } from "../../../../api";
import { Field } from "../../../../components";
import { t } from "../../../../i18n";
import { fromField, timeName, toField } from "../../dates/times";
import type { Section } from "./section";

export const timing: Section = {
  title: () => t("settings.section.timing"),
  holds: ["starts_at", "pacing", "rest", "seating"],
  gist: ({ starts_at }) => (starts_at ? timeName(starts_at) : t("settings.startedByHand")),
  check({ settings: { starts_at }, tournament }) {
    if (starts_at && starts_at !== tournament?.starts_at && starts_at < Date.now())
      throw new Problem({ code: "past_start" });
  },
  Fields: ({ settings, tournament, change, fields }) => (
    <>
      {(!tournament || tournament.status === "entry") && (
        <Field
          label={t("settings.label.starts_at")}
          note={t("settings.startTimeHint")}
          type="datetime-local"
          defaultValue={toField(settings.starts_at)}
          onChange={(typed) => change({ starts_at: fromField(typed.currentTarget.value) ?? 0 })}
        />
      )}
      {fields("pacing")}
      <div class="pair">{fields("rest", "seating")}</div>
    </>
  ),
};
