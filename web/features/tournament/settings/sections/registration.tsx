import { Problem } from "../../../../api";
import { SETTINGS } from "../../../../api/tournaments.generated";
import { Field } from "../../../../components";
import { dotted, t } from "../../../../i18n";
import { fromField, toField } from "../../dates/times";
import { entryRules } from "../../registration/words";
import type { Section, SectionProps } from "./section";

const LIMITS = ["max_entrants", "min_rating", "max_rating"] as const;

export const registration: Section = {
  title: () => t("settings.section.registration"),
  holds: [
    ...["entry", "check_in", "late_entry", "bots", "entry_closes_at", "approval", "accounts_only", "admit_unrated"],
    ...LIMITS,
  ],
  gist: (settings) =>
    dotted(
      ...entryRules(settings),
      !entryRules(settings).length && t(`settings.choice.${settings.entry}`),
      settings.check_in && t("settings.label.check_in"),
    ),
  check({ settings, tournament }) {
    const most = SETTINGS.max_entrants.within[1];
    if (settings.max_entrants > most) throw new Problem({ code: "bad_cap", params: { most: `${most}` } });
    if (settings.max_rating && settings.max_rating < settings.min_rating) throw new Problem({ code: "bad_range" });
    if (!tournament && settings.entry_closes_at && settings.entry_closes_at < Date.now())
      throw new Problem({ code: "past_closing" });
  },
  Fields(props) {
    const { settings, change, fields } = props;
    const open = settings.entry === "open";
    return (
      <>
        {fields("entry")}
        <div class="pair">
          <Limit name="max_entrants" note={t("registration.capHint")} {...props} />
          {open && (
            <Field
              label={t("settings.label.entry_closes_at")}
              note={t("registration.closingHint")}
              type="datetime-local"
              defaultValue={toField(settings.entry_closes_at || null)}
              onChange={(typed) => change({ entry_closes_at: fromField(typed.currentTarget.value) ?? 0 })}
            />
          )}
        </div>
        <div>
          {open && fields("approval", "accounts_only")}
          {fields("check_in", "late_entry", "bots")}
        </div>
        {open && (
          <div class="pair">
            <Limit name="min_rating" {...props} />
            <Limit name="max_rating" {...props} />
          </div>
        )}
        {open && Boolean(settings.min_rating || settings.max_rating) && (
          <div>
            {fields("admit_unrated")}
            <p class="faint">{t("registration.ratingHint")}</p>
          </div>
        )}
        <p class="faint">{t("registration.settingsNote")}</p>
      </>
    );
  },
};

/** A whole number, or empty for no limit. */
function Limit({ name, note = "", settings, change }: SectionProps & { name: (typeof LIMITS)[number]; note?: string }) {
  return (
    <Field
      label={t(`settings.label.${name}`)}
      note={note}
      inputMode="numeric"
      placeholder={t("registration.noLimit")}
      maxLength={4}
      value={settings[name] || ""}
      onInput={(typed) => change({ [name]: Number(typed.currentTarget.value.replace(/\D/g, "")) })}
    />
  );
}
