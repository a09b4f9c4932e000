import type { TextNode, Tournament } from "../../../api";
import { Card } from "../../../components";
import { language, t } from "../../../i18n";
import { ownZone, timeName } from "../dates/times";
import { windowInWords } from "../dates/words";
import { shownRound } from "../stages/progress";
import { allStages } from "../stages/terms";
import { isLive } from "../tournament";
import { FormattedText } from "./FormattedText";

interface Line {
  /** For the order only. */
  at: number;
  what: string;
  when: string;
}

function linesOf(tournament: Tournament): Line[] {
  const rounds = tournament.dates?.rounds ?? [];
  const closes = tournament.entry === "open" ? tournament.entry_closes_at : 0;
  const starts = tournament.starts_at ?? rounds.find(({ round }) => round === 1)?.starts_at;
  const [lines, start] = [[] as Line[], starts ?? closes];
  const add = (at: number, what: string, when: string) => lines.push({ at, what, when });
  if (closes) add(closes, t("eventPage.entryCloses"), timeName(closes));
  if (tournament.check_in) add(start, t("eventPage.checkIn"), t("eventPage.checkInTime"));
  if (tournament.starts_at) add(start, t("eventPage.start"), timeName(tournament.starts_at));
  else if (tournament.status === "entry") add(start, t("eventPage.start"), t("settings.startedByHand"));
  for (const row of rounds)
    add(
      row.starts_at ?? row.deadline ?? start,
      t("tournament.roundNumber", { number: shownRound(tournament, row.round) }),
      windowInWords(row),
    );
  allStages(tournament).forEach(({ format, starts_at }, at) => {
    const count = tournament.stages[at - 1]?.advance;
    if (!count) return;
    const what = t("eventPage.stage", { format: t(`settings.choice.${format}`), count });
    const when = starts_at ? timeName(starts_at) : t("eventPage.afterStage", { number: at });
    add(starts_at ?? Math.max(0, ...lines.map((line) => line.at)), what, when);
  });
  return lines.sort((one, other) => one.at - other.at);
}

/** The tournament's own times in the reader's zone, and then the lines that a director `added`. */
export function Schedule({ tournament, added }: { tournament: Tournament; added: TextNode[] }) {
  const lines = linesOf(tournament);
  if (!lines.length && !added.length) return null;
  const calendar = `/api/v1/tournaments/${tournament.id}/calendar.ics?lang=${language()}`;
  return (
    <Card title={t("eventPage.part.schedule")}>
      <dl class="schedule">
        {lines.map(({ what, when }, index) => (
          <div key={index}>
            <dt>{what}</dt>
            <dd>{when}</dd>
          </div>
        ))}
      </dl>
      {lines.some((line) => line.at) && <p class="faint">{t("dates.inYourZone", { zone: ownZone() })}</p>}
      {added.length > 0 && <FormattedText nodes={added} />}
      {isLive(tournament) && Boolean(tournament.starts_at || tournament.dates?.rounds.length) && (
        <a class="unprinted" href={calendar} download={`${tournament.file_name}.ics`}>
          {t("eventPage.addToCalendar")}
        </a>
      )}
    </Card>
  );
}
