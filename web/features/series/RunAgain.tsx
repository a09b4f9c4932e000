import { useRef, useState } from "preact/hooks";
import { type NextEvening, randomText, request, type Tournament } from "../../api";
import { Button, Field, FormDialog, RadioGroup } from "../../components";
import { t } from "../../i18n";
import { navigate } from "../../router";
import { timeZone } from "../notices/push";
import { daysLater, fromField, toField } from "../tournament/dates/times";
import { checked, roundedDown, WeeklyFields, weeklyAt } from "./WeeklyFields";

export function RunAgain({ tournament, tone }: { tournament: Tournament; tone?: "primary" }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button label={t("series.runAgain")} tone={tone} onClick={() => setAsking(true)} />
      {asking && <RunAgainDialog tournament={tournament} onClose={() => setAsking(false)} />}
    </>
  );
}

/** The same day of the week and time of day, next time that they come. */
function nextTime({ starts_at, now }: Tournament): number {
  let time = daysLater(starts_at ?? roundedDown(now), 7);
  while (time <= now) time = daysLater(time, 7);
  return time;
}

function RunAgainDialog({ tournament, onClose }: { tournament: Tournament; onClose(): void }) {
  const [repeats, setRepeats] = useState(false);
  const [start, setStart] = useState(tournament.starts_at || tournament.dates ? toField(nextTime(tournament)) : "");
  const [weekly, setWeekly] = useState(() => weeklyAt(nextTime(tournament)));
  // Sending again after a lost answer must not make a second copy.
  const key = useRef(randomText());
  async function run() {
    const once = { starts_at: fromField(start), time_zone: timeZone(), key: key.current };
    const body = repeats ? { weekly: checked(weekly) } : once;
    const next = await request<NextEvening>("POST", `tournaments/${tournament.id}/again`, body);
    navigate(repeats ? `/s/${next.series}` : `/t/${next.evening}`);
  }
  return (
    <FormDialog title={t("series.runAgain")} submit={t("series.runAgain")} onSubmit={run} onClose={onClose}>
      <p>{t("series.copyNote")}</p>
      <RadioGroup
        label={t("series.howOften")}
        options={[
          [false, t("series.once")],
          [true, t("series.everyWeek")],
        ]}
        value={repeats}
        onChange={setRepeats}
      />
      {repeats ? (
        <>
          <WeeklyFields value={weekly} onChange={setWeekly} />
          <p class="faint">{t("series.weeklyNote")}</p>
        </>
      ) : (
        <Field
          label={t("settings.label.starts_at")}
          note={t("series.startNote")}
          type="datetime-local"
          value={start}
          onInput={(typed) => setStart(typed.currentTarget.value)}
        />
      )}
    </FormDialog>
  );
}
