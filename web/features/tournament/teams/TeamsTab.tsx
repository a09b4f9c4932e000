import { useState } from "preact/hooks";
import type { TeamStanding, TeamStandings, Tournament } from "../../../api";
import { Button, DataTable, LoadingOrError, PrintButton, usePrinting } from "../../../components";
import { t } from "../../../i18n";
import { formatScore } from "../format";
import { useTournamentQuery } from "../useTournament";

const TEAMS = 50;
const MEMBERS = 12;
const ALL = 2000;

export function TeamsTab({ tournament }: { tournament: Tournament }) {
  const [most, setMost] = useState(TEAMS);
  const [everyone, setEveryone] = useState(false);
  const printing = usePrinting();
  const query = `limit=${printing ? ALL : Math.min(most, ALL)}&members=${printing || everyone ? ALL : MEMBERS}`;
  const { answer, error } = useTournamentQuery<TeamStandings>(tournament, "teams", query);
  if (!answer) return <LoadingOrError error={error} />;
  if (!answer.total) return <p class="card faint">{t("teams.none")}</p>;

  const { teams, best } = answer;
  const ranked = teams.some((team) => team.rank !== null);
  const title = t(!ranked ? "tournament.tab.teams" : answer.final ? "teams.finalStandings" : "teams.standings");
  const [left, shortened] = [answer.total - teams.length, teams.some((team) => team.members.length < team.size)];
  const someLeftOut = left > 0 || teams.some((team) => team.size > best);
  const own = tournament.you?.entrant;
  return (
    <div class="card stack">
      <div class="row tools">
        <h2>{title}</h2>
        {shortened && <Button label={t("teams.showEveryone")} tone="unprinted" onClick={() => setEveryone(true)} />}
        <PrintButton partial={left > 0 || shortened} />
      </div>
      <DataTable
        class="sheet team-standings"
        aria-label={title}
        columns={[ranked && t("common.place"), { text: t("teams.team") }, ranked && t("tournament.points")]}
      >
        {teams.map((team) => (
          <tr key={team.name} class={team.name === own?.team ? "own" : ""}>
            {ranked && (
              <td>
                <span class="rank" data-medal={answer.final && team.rank}>
                  {team.rank}
                </span>
              </td>
            )}
            <td class="name">
              <b>
                <bdi>{team.name}</bdi>
              </b>
              <Members team={team} ranked={ranked} />
            </td>
            {ranked && (
              <td>
                <b>{formatScore(team.points)}</b>
              </td>
            )}
          </tr>
        ))}
      </DataTable>
      {left > 0 && (
        <Button label={t("common.showMore", { count: left })} tone="unprinted" onClick={() => setMost(most + 200)} />
      )}
      <p class="faint">
        {someLeftOut ? t("teams.bestCount", { count: best }) : t("teams.everybodyCounts")}{" "}
        {tournament.stages.length > 0 && `${t("teams.firstStageCounts")} `}
        {t("teams.tiebreak")}
      </p>
    </div>
  );
}

function Members({ team, ranked }: { team: TeamStanding; ranked: boolean }) {
  const unlisted = team.size - team.members.length;
  return (
    <ul class="team-members">
      {team.members.map(({ number, name, points, counts }) => (
        <li key={number} class={counts || !ranked ? "" : "faint"}>
          <bdi>{name}</bdi> {ranked && (counts ? <b>{formatScore(points)}</b> : `(${formatScore(points)})`)}
        </li>
      ))}
      {unlisted > 0 && <li class="faint">{t("teams.andMore", { count: unlisted })}</li>}
    </ul>
  );
}
