import type { TeamStandings, Tournament, Winners } from "../../../api";
import { t } from "../../../i18n";
import { formatScore } from "../format";
import { useTournamentQuery } from "../useTournament";

/** What the hall screen shows after the standings: the teams, and who leads each category. */
export function useHallLists(tournament: Tournament, begun: boolean) {
  const route = (name: string, wanted?: boolean) => (begun && wanted ? name : null);
  const query = `limit=${tournament.entrants}&members=0`;
  const teams = useTournamentQuery<TeamStandings>(tournament, route("teams", tournament.has_teams), query).answer;
  const winners = useTournamentQuery<Winners>(tournament, route("winners", tournament.has_categories)).answer;
  const leaders = (winners?.categories ?? []).flatMap(({ name, members }) =>
    members.map((member) => ({ name: member.name, figure: formatScore(member.points), detail: name })),
  );
  const ranking = (teams?.teams ?? []).map(({ name, rank, points }) => ({
    name,
    figure: rank ?? "",
    detail: formatScore(points),
  }));
  return [
    { kind: "standings", title: t(teams?.final ? "teams.finalStandings" : "teams.standings"), lines: ranking },
    { kind: "leaders", title: t(winners?.final ? "teams.categoryWinners" : "teams.categoryLeaders"), lines: leaders },
  ]
    .filter(({ lines }) => lines.length > 0)
    .map((list) => ({ ...list, lines: list.lines.map((line, number) => ({ ...line, number })) }));
}
