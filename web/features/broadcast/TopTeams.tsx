import type { TeamStandings } from "../../api";
import { DataTable } from "../../components";
import { t } from "../../i18n";
import { formatScore } from "../tournament/format";
import type { Broadcast } from "./useBroadcast";
import { useBroadcastQuery } from "./useBroadcastQuery";

/** The top of the public team standings. */
export function TopTeams({ broadcast, most }: { broadcast: Broadcast; most: number }) {
  const teams = useBroadcastQuery<TeamStandings>(broadcast, `teams?public=true&limit=${most}&members=0`)?.teams ?? [];
  return teams.length ? (
    <DataTable
      class="sheet leaders"
      aria-label={t("teams.standings")}
      columns={["#", { text: t("teams.team") }, t("tournament.points")]}
    >
      {teams.map(({ rank, name, points }) => (
        <tr key={name}>
          <td>{rank}</td>
          <th scope="row" class="name">
            <bdi>{name}</bdi>
          </th>
          <td>
            <b>{formatScore(points)}</b>
          </td>
        </tr>
      ))}
    </DataTable>
  ) : null;
}
