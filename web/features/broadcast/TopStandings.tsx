import type { StandingsPage } from "../../api";
import { DataTable, TaggedName } from "../../components";
import { t } from "../../i18n";
import { formatScore } from "../tournament/format";
import { firstBelow, ThroughMark } from "../tournament/stages/cutLine";
import { tableInPlay } from "../tournament/stages/progress";
import { withOwnRow } from "../tournament/tabs/standingsRows";
import type { Broadcast } from "./useBroadcast";
import { useBroadcastQuery } from "./useBroadcastQuery";

/** The top of the public standings, and the entrant who is `followed` however far down they are. */
export function TopStandings({ broadcast, most, followed }: { broadcast: Broadcast; most: number; followed?: number }) {
  const stage = tableInPlay(broadcast.tournament);
  const route = `standings/page?public=true&limit=${most}&entrant=${followed || 0}&stage=${stage}`;
  const answer = useBroadcastQuery<StandingsPage>(broadcast, route);
  const rows = answer ? withOwnRow(answer) : [];
  const belowCut = firstBelow(rows, stage);
  return rows.length ? (
    <DataTable
      class="sheet leaders"
      aria-label={t("tournament.tab.standings")}
      columns={["#", { text: t("common.name") }, t("tournament.points")]}
    >
      {rows.map((row) => (
        <tr key={row.number} class={`${row.number === followed ? "own" : ""} ${row === belowCut ? "below-cut" : ""}`}>
          <td>{row.rank}</td>
          <th scope="row" class="name">
            {row.qualifies && <ThroughMark />}
            <TaggedName id={row.player} name={row.name} />
          </th>
          <td>
            <b>{formatScore(row.points)}</b>
          </td>
        </tr>
      ))}
    </DataTable>
  ) : null;
}
