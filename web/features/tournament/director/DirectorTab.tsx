import { useRef } from "preact/hooks";
import { randomText } from "../../../api";
import { ActionButton, Card, CopyLink, type Fields, Form, LinkButton, TextArea } from "../../../components";
import { t } from "../../../i18n";
import { MailLinksButton } from "../../email/MailLinksButton";
import { SeriesCard } from "../../series/EveningCards";
import { EditPageLink } from "../page/EventDescription";
import { StepDown } from "../StaffRole";
import { CutCard } from "../stages/CutControls";
import { hasArena } from "../stages/progress";
import { Exports } from "../tabs/About";
import { directs, isClosed, isLive } from "../tournament";
import type { LiveTournament } from "../useTournament";
import { BackToEntry, EndEarly, PlayOn, TakeBackRound } from "./mends";
import { RosterImport } from "./RosterImport";
import { Staff } from "./Staff";

export function DirectorTab({ tournament }: { tournament: LiveTournament }) {
  const closed = isClosed(tournament);
  const director = directs(tournament);
  return (
    <div class="columns director-tab">
      {director && !closed && (
        <div class="stack">
          {tournament.open_to_entry && <RosterImport tournament={tournament} />}
          <Staff tournament={tournament} />
        </div>
      )}
      <div class="stack">
        {director && <Controls tournament={tournament} closed={closed} />}
        {director && tournament.cut && <CutCard tournament={tournament} cut={tournament.cut} />}
        {director && !closed && tournament.status !== "entry" && <Mends tournament={tournament} />}
        {director && <SeriesCard tournament={tournament} />}
        {!closed && <Announce tournament={tournament} />}
        <StepDown tournament={tournament} />
      </div>
    </div>
  );
}

function Controls({ tournament, closed }: { tournament: LiveTournament; closed: boolean }) {
  const open = tournament.entry === "open" && tournament.open_to_entry;
  const running = tournament.status === "running";
  return (
    <Card title={t("director.tournamentSection")}>
      <CopyLink label={t(open ? "director.entryLink" : "director.linkForSpectators")} to={`/t/${tournament.id}`} />
      {!closed && (
        <div class="row">
          <LinkButton label={t("settings.title")} href={`/t/${tournament.id}/settings`} />
          <EditPageLink tournament={tournament} />
          {isLive(tournament) && (
            <LinkButton label={t("registration.questions")} href={`/t/${tournament.id}/registration`} />
          )}
          {isLive(tournament) && !hasArena(tournament) && (
            <LinkButton label={t("dates.title")} href={`/t/${tournament.id}/dates`} />
          )}
          {isLive(tournament) && <LinkButton label={t("common.personalLinks")} href={`/t/${tournament.id}/links`} />}
          {isLive(tournament) && <MailLinksButton tournament={tournament.id} />}
          {open && !tournament.you?.entrant && (
            <ActionButton label={t("director.playMyself")} run={() => tournament.enter()} />
          )}
          {running && !tournament.paused && (
            <ActionButton label={t("common.pause")} run={() => tournament.send("pause")} />
          )}
        </div>
      )}
      <Exports tournament={tournament} />
      {!closed && (
        <div class="row">
          <EndEarly tournament={tournament} />
          <ActionButton
            label={t("director.cancelTournament")}
            tone="danger"
            warning={t("director.cancelWarning")}
            needsReason
            run={(fields) => tournament.send("cancel", fields)}
          />
        </div>
      )}
    </Card>
  );
}

function Mends({ tournament }: { tournament: LiveTournament }) {
  return (
    <Card title={t("mend.title")}>
      <p class="faint">{t("mend.note")}</p>
      <div class="row">
        <TakeBackRound tournament={tournament} />
        <BackToEntry tournament={tournament} />
        <PlayOn tournament={tournament} />
      </div>
    </Card>
  );
}

function Announce({ tournament }: { tournament: LiveTournament }) {
  // Sending again after a lost answer must not say it twice.
  const key = useRef(randomText());
  async function announce({ text = "" }: Fields, form: HTMLFormElement) {
    if (!text.trim()) return;
    await tournament.send("announcements", { text: text.trim(), key: key.current });
    key.current = randomText();
    form.reset();
  }
  return (
    <Card title={t("director.announcements")}>
      {tournament.paused && <p class="hint">{t("director.announcePause")}</p>}
      <Form submit={t("director.announce")} onSubmit={announce}>
        <TextArea label={t("director.announcementText")} rows={2} />
      </Form>
    </Card>
  );
}
