import { type Clock, isSlow } from "../../../../api";
import { RadioGroup } from "../../../../components";
import { dotted, t } from "../../../../i18n";
import { clockName } from "../../../../i18n/format";
import { ModeChoice, SlowClocks } from "../../../lobby/TableSettings";
import { isOfDuels, type Settings, traits } from "../../tournament";
import { formatAmount, formatsOf, type SettingName, withClock } from "../settings";
import type { Section, SectionProps } from "./section";

const SLOWER: Clock[] = [
  { initial: 900, increment: 10 },
  { initial: 1800, increment: 20 },
];

/** The numbers that belong to one format or another. */
const NUMBERS: SettingName[] = ["rounds", "groups", "cycles", "best_of", "final_best_of", "duration"];
const SWITCHES: SettingName[] = ["in_person", "rated"];

export const format: Section = {
  title: () => t("settings.section.format"),
  holds: ["format", "options", "clock", "third_place", ...NUMBERS, ...SWITCHES],
  gist: (settings) => dotted(t(`settings.choice.${settings.format}`), clockName(settings.clock)),
  Fields: FormatFields,
};

function GroupsNote({ settings }: { settings: Settings }) {
  const notes = [
    settings.groups > 1 && t("groups.dealtNote"),
    !isOfDuels(settings) && t("groups.largerTablesNote"),
  ].filter(Boolean);
  return traits(settings).all_play_all && notes.length > 0 ? <p class="faint">{notes.join(" ")}</p> : null;
}

function FormatFields(props: SectionProps) {
  const { settings, tournament, game, change } = props;
  return (
    <>
      <ModeChoice
        game={game}
        value={String(settings.options.mode ?? game.modes()[0]?.id)}
        onChange={(mode) => change({ options: { ...settings.options, mode } })}
      />
      {(tournament?.stage ?? 1) > 1 ? (
        <p class="faint">{t("stages.firstIsOver")}</p>
      ) : (
        <PlayFields {...props} begun={Boolean(tournament?.round)} />
      )}
    </>
  );
}

/** How one stage is played. Its format is fixed once it has `begun`. */
export function PlayFields({ settings, game, change, fields, begun }: SectionProps & { begun: boolean }) {
  const clocks = new Map(
    [...game.clocks, ...(game.clocks.some(({ initial }) => initial) ? SLOWER : []), settings.clock]
      .filter((c) => !isSlow(c))
      .map((c) => [clockName(c), c]),
  );
  function changeFormat(format: Settings["format"]) {
    const tooSlow = isSlow(settings.clock) && !traits({ format }).in_rounds;
    change({ format, ...(tooSlow && withClock(settings, game.clocks[0] as Clock)) });
  }
  return (
    <>
      {!begun && (
        <>
          <RadioGroup
            label={t("settings.label.format")}
            options={formatsOf(game).map((format) => [format, t(`settings.choice.${format}`)])}
            value={settings.format}
            onChange={changeFormat}
          />
          <p class="faint">{t(`tournament.formatNote.${settings.format}`)}</p>
        </>
      )}
      <div class="pair">{fields(...NUMBERS)}</div>
      {fields("third_place")}
      <GroupsNote settings={settings} />
      <RadioGroup
        label={t("settings.label.clock")}
        options={[...clocks.keys()].map((name) => [name, name])}
        value={clockName(settings.clock)}
        onChange={(name) => change(withClock(settings, clocks.get(name) ?? settings.clock))}
      />
      {traits(settings).in_rounds && (
        <SlowClocks game={game} value={settings.clock} onChange={(clock) => change(withClock(settings, clock))} />
      )}
      {isSlow(settings.clock) && !settings.in_person && (
        <p class="faint">
          {settings.seating
            ? t("settings.slowSeatingNote", { time: formatAmount("seating", settings.seating) })
            : t("settings.fittedSeatingNote")}
        </p>
      )}
      <div>
        {fields(...SWITCHES)}
        {settings.in_person && <p class="faint">{t("settings.inPersonNote")}</p>}
      </div>
    </>
  );
}
