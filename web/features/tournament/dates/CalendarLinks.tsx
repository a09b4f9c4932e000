import { type CalendarAddress, request, type Tournament, useQuery } from "../../../api";
import { ActionButton, Card, CopyLink, LinkButton } from "../../../components";
import { language, t } from "../../../i18n";

export function CalendarLinks({ tournament }: { tournament: Tournament }) {
  return (
    <Card title={t("dates.calendar")} tone="unprinted">
      <p class="faint">{t("dates.calendarNote")}</p>
      {tournament.you?.entrant && <OwnCalendar />}
      <Feed label={t("dates.publicCalendar")} path={`/api/v1/tournaments/${tournament.id}/calendar.ics`} />
    </Card>
  );
}

function OwnCalendar() {
  const { answer, refresh } = useQuery<CalendarAddress>("me/calendar");
  const make = (renew: boolean) => () => request("POST", "me/calendar", { renew }).then(refresh);
  if (!answer?.path) {
    return (
      <div class="row">
        <ActionButton label={t("dates.makeOwnCalendar")} tone="primary" run={make(false)} />
      </div>
    );
  }
  return (
    <>
      <Feed label={t("dates.ownCalendar")} path={answer.path} />
      <p class="faint">{t("dates.ownCalendarNote")}</p>
      <div class="row">
        <ActionButton label={t("dates.renewCalendar")} warning={t("dates.calendarStops")} run={make(true)} />
        <ActionButton
          label={t("dates.endCalendar")}
          warning={t("dates.calendarStops")}
          run={() => request("DELETE", "me/calendar").then(refresh)}
        />
      </div>
    </>
  );
}

function Feed({ label, path }: { label: string; path: string }) {
  const address = `${path}?lang=${language()}`;
  return (
    <>
      <CopyLink label={label} to={address} />
      <div class="row">
        <LinkButton
          label={t("dates.subscribe")}
          aria-label={`${t("dates.subscribe")}: ${label}`}
          href={`webcal://${location.host}${address}`}
        />
      </div>
    </>
  );
}
