import { useEffect, useRef } from "preact/hooks";
import { type Standings, useQuery } from "../../api";
import { DataTable, TaggedName } from "../../components";
import { t } from "../../i18n";
import { formatScore } from "../tournament/format";
import type { Broadcast } from "./useBroadcast";

const AFTER_A_REFUSAL = 5000;

/** The top of the public standings, and the entrant who is `followed` however far down they are. */
export function TopStandings({ broadcast, most, followed }: { broadcast: Broadcast; most: number; followed?: number }) {
  const { answer, error, refresh } = useQuery<Standings>(`tournaments/${broadcast.tournament.id}/broadcast/standings`);
  const asked = useRef(broadcast.standings);
  // One call at a time, so that results in quick succession cannot starve the table.
  const settled = useRef<Standings | undefined>(undefined);
  useEffect(() => {
    if (error) {
      const timer = setTimeout(refresh, AFTER_A_REFUSAL);
      return () => clearTimeout(timer);
    }
    if (asked.current === broadcast.standings || answer === settled.current) return;
    [asked.current, settled.current] = [broadcast.standings, answer];
    return refresh();
  }, [broadcast.standings, answer, error]);
  const rows = answer?.standings.filter((row, index) => index < most || row.number === followed) ?? [];
  return rows.length ? (
    <DataTable
      class="sheet leaders"
      aria-label={t("tournament.tab.standings")}
      columns={["#", { text: t("common.name") }, t("tournament.points")]}
    >
      {rows.map((row) => (
        <tr key={row.number} class={row.number === followed ? "own" : ""}>
          <td>{row.rank}</td>
          <th scope="row" class="name">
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
