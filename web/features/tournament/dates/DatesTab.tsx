import { useState } from "preact/hooks";
import { Button, Card } from "../../../components";
import { t } from "../../../i18n";
import { hasArena, shownRound } from "../stages/progress";
import { directs, hasDeadlines, isLive, officiates } from "../tournament";
import type { LiveTournament } from "../useTournament";
import { CalendarLinks } from "./CalendarLinks";
import { DatesForm } from "./DatesForm";
import { ownZone } from "./times";
import { UnplayedGames } from "./UnplayedGames";
import { agreesOnTimes, defaultInWords, windowInWords } from "./words";

export function DatesTab({ tournament }: { tournament: LiveTournament }) {
  const rounds = tournament.dates?.rounds ?? [];
  const mayEdit = directs(tournament) && isLive(tournament) && !hasArena(tournament);
  const [editing, setEditing] = useState(!rounds.length);
  if (editing && mayEdit) return <DatesForm tournament={tournament} onClose={() => setEditing(false)} />;
  return (
    <>
      {officiates(tournament) && tournament.status === "running" && <UnplayedGames tournament={tournament} />}
      <div class="columns">
        <Card title={t("dates.title")}>
          <p class="faint">{rounds.length ? t("dates.inYourZone", { zone: ownZone() }) : t("dates.noneYet")}</p>
          <dl class="facts">
            {rounds.map((row) => (
              <div key={row.round}>
                <dt>{t("tournament.roundNumber", { number: shownRound(tournament, row.round) })}</dt>
                <dd>{windowInWords(row)}</dd>
              </div>
            ))}
          </dl>
          {tournament.dates && hasDeadlines(tournament) && (
            <>
              <h3>{t("dates.ifUnplayed")}</h3>
              <p>{agreesOnTimes(tournament) ? defaultInWords(tournament, tournament.dates) : t("dates.noAgreement")}</p>
            </>
          )}
          {mayEdit && (
            <div class="row unprinted">
              <Button label={t("dates.change")} onClick={() => setEditing(true)} />
            </div>
          )}
        </Card>
        <CalendarLinks tournament={tournament} />
      </div>
    </>
  );
}
