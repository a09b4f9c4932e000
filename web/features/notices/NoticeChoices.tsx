import { languages } from "languages";
import { useEffect, useRef, useState } from "preact/hooks";
import { type InboxNotice, type NoticePreferences, type PreferenceChanges, request } from "../../api";
import { ErrorMessage, Select } from "../../components";
import { language, t } from "../../i18n";
import { timeZone } from "./push";

export type Way = "push" | "email";
type Kind = InboxNotice["kind"];

const ROW_OF = {
  table_ready: "tables",
  bye: "tables",
  qualified: "tournaments",
  not_qualified: "tournaments",
  play_off: "tournaments",
  your_turn: "turns",
  little_time: "littleTime",
  challenge: "challenges",
  event_starting: "tournaments",
  announcement: "tournaments",
  page_removed: "tournaments",
  entry: "tournaments",
  approval_needed: "tournaments",
  event_cancelled: "tournaments",
  series_stopped: "tournaments",
  next_evening: "nextEvening",
  round_opened: "datedRounds",
  time_proposed: "datedRounds",
  time_agreed: "datedRounds",
  game_soon: "datedRounds",
  time_needed: "datedRounds",
  deadline_soon: "datedRounds",
  deadline_passed: "datedRounds",
  dates_changed: "datedRounds",
  game_decided: "datedRounds",
  director_message: "messages",
  chat_report: "messages",
  silenced: "messages",
  case: "disputes",
  ruling: "disputes",
} as const satisfies Record<Kind, string>;
const ROWS = [...new Set(Object.values(ROW_OF))];
const kindsIn = (row: string) => (Object.keys(ROW_OF) as Kind[]).filter((kind) => ROW_OF[kind] === row);

/** What comes by each of the `ways` that the player has. A change is saved at once. */
export function NoticeChoices({ stored, ways }: { stored: NoticePreferences; ways: Way[] }) {
  const { chosen, change, error } = useChoices(stored);
  const [ownZone, zone] = [timeZone(), chosen.time_zone ?? "UTC"];
  const zones = [...new Set([ownZone, zone, "UTC", ...Intl.supportedValuesOf("timeZone")])];
  useEffect(() => {
    if (!stored.language) change({ language: language() });
    if (!stored.time_zone) change({ time_zone: ownZone });
  }, []);
  return (
    <>
      <table class="notice-choices">
        <thead>
          <tr>
            <th scope="col">{t("noticeChoices.what")}</th>
            {ways.map((way) => (
              <th key={way} scope="col">
                {t(`noticeChoices.way.${way}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ROWS.map((row) => (
            <tr key={row}>
              <th scope="row">{t(`noticeChoices.row.${row}`)}</th>
              {ways.map((way) => (
                <td key={way}>
                  <label class="tick">
                    <input
                      type="checkbox"
                      aria-label={`${t(`noticeChoices.row.${row}`)}: ${t(`noticeChoices.way.${way}`)}`}
                      checked={kindsIn(row).some((kind) => chosen[way][kind])}
                      onChange={({ currentTarget: { checked } }) =>
                        change({ [way]: Object.fromEntries(kindsIn(row).map((kind) => [kind, checked])) })
                      }
                    />
                  </label>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <ErrorMessage error={error} />
      <div class="columns">
        <Select
          label={t("noticeChoices.language")}
          options={languages.map(({ code }) => [code, nameOfLanguage(code)])}
          value={chosen.language ?? "en"}
          onChange={(code) => change({ language: code })}
        />
        <Select
          label={t("noticeChoices.timeZone")}
          options={zones.map((name) => [name, name.replaceAll("_", " ")])}
          value={zone}
          onChange={(name) => change({ time_zone: name })}
        />
      </div>
    </>
  );
}

const nameOfLanguage = (code: string) => new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;

/** A change shows at once, is sent after those before it, and is taken back if it is refused. */
function useChoices(stored: NoticePreferences) {
  const [saved, setSaved] = useState(stored);
  const [unsaved, setUnsaved] = useState<PreferenceChanges[]>([]);
  const [error, setError] = useState<unknown>();
  const sending = useRef(Promise.resolve());
  useEffect(() => setSaved(stored), [stored]);
  function change(changes: PreferenceChanges): void {
    setError(undefined);
    setUnsaved((earlier) => [...earlier, changes]);
    sending.current = sending.current
      .then(() => request<NoticePreferences>("PATCH", "me/notice-preferences", changes))
      .then(setSaved, setError)
      .then(() => setUnsaved((earlier) => earlier.slice(1)));
  }
  return { chosen: unsaved.reduce(changed, saved), change, error };
}

const changed = (before: NoticePreferences, { push, email, ...rest }: PreferenceChanges): NoticePreferences => ({
  ...before,
  ...rest,
  push: { ...before.push, ...push },
  email: { ...before.email, ...email },
});
