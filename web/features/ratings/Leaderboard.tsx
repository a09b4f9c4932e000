import { type Leaderboard as Answer, type Leader, me, useQuery } from "../../api";
import { Button, Card, DataTable, ErrorMessage, PlayerName } from "../../components";
import { t } from "../../i18n";
import "./ratings.css";
import { useState } from "preact/hooks";
import { titleOf } from "../../i18n/format";
import { formatRating } from "./format";

export function Leaderboard({ game }: { game: string }) {
  const [trail, setTrail] = useState<string[]>([]);
  const route = `ratings/${game}?limit=25&after=${trail.at(-1) ?? ""}`;
  const { answer, error } = useQuery<Answer>(route, 15_000);
  const next = answer?.next;
  return (
    <Card title={titleOf(game)}>
      {answer?.leaders.length ? (
        <Leaders leaders={answer.leaders} />
      ) : error ? (
        <ErrorMessage error={error} />
      ) : (
        <p class="faint">{t(answer ? "ratings.empty" : "common.loading")}</p>
      )}
      {(next || trail.length > 0) && (
        <div class="row">
          <Button
            label={t("ratings.previous")}
            aria-disabled={!trail.length}
            onClick={() => setTrail(trail.slice(0, -1))}
          />
          <Button label={t("ratings.next")} aria-disabled={!next} onClick={() => next && setTrail([...trail, next])} />
        </div>
      )}
    </Card>
  );
}

function Leaders({ leaders }: { leaders: Leader[] }) {
  const own = me.use()?.id;
  return (
    <DataTable
      class="rating-table"
      columns={[t("common.rowNumber"), { text: t("common.player") }, t("common.rating"), t("ratings.games")]}
    >
      {leaders.map((leader) => (
        <tr key={leader.id} aria-current={leader.id === own}>
          <td>{leader.rank}</td>
          <th scope="row" class="name">
            <a href={`/p/${leader.id}`}>
              <PlayerName player={leader} />
            </a>
          </th>
          <td>
            <b>{formatRating(leader)}</b>
            {leader.provisional && <span class="unseen"> {t("ratings.provisional")}</span>}
          </td>
          <td>{leader.games}</td>
        </tr>
      ))}
    </DataTable>
  );
}
