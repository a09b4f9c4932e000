import { t } from "../../../i18n";
import { clockName } from "../../../i18n/format";
import { timeName } from "../dates/times";
import { formatDuration } from "../format";
import { allStages } from "../stages/terms";
import { stageInWords } from "../stages/words";
import type { Settings } from "../tournament";

/** What the settings amount to. Entry and the start are told of only while they are `toCome`. */
export function settingsInWords(settings: Settings, toCome: boolean): string {
  const { format, rounds, groups, starts_at, max_entrants } = settings;
  const values = { rounds, groups, clock: clockName(settings.clock), length: formatDuration(settings.duration) };
  const entry =
    settings.entry === "invite"
      ? t("settings.words.byRoster")
      : max_entrants
        ? t("settings.words.capped", { count: max_entrants })
        : t("settings.words.byLink");
  return [
    t(`settings.play.${format}`, values),
    ...settings.stages.map(({ advance }, at) => stageInWords(allStages(settings)[at + 1]?.format ?? format, advance)),
    settings.in_person && t("settings.words.inPerson"),
    toCome && entry,
    toCome && (starts_at ? t("settings.words.startsAt", { time: timeName(starts_at) }) : t("settings.words.byHand")),
  ]
    .filter(Boolean)
    .join(" ");
}
