import type { ListedTable, Player } from "../../api";
import { Card, PlayerName } from "../../components";
import { settingsSummary, titleOf } from "../../i18n/format";
import { ListRow } from "./ListRow";

export function TableList(props: {
  title: string;
  tables: ListedTable[] | undefined;
  empty: string;
  action(table: ListedTable): string;
}) {
  return (
    <Card title={props.title}>
      {props.tables?.length === 0 && <p class="faint">{props.empty}</p>}
      <ul class="listing">
        {props.tables?.map((table) => {
          const seated = table.players.filter((player) => player !== null);
          const filling = table.status === "seating" ? ` · ${seated.length}/${table.players.length}` : "";
          return (
            <MatchRow
              key={table.id}
              to={`/m/${table.id}`}
              game={table.game}
              players={seated.length || !table.creator ? seated : [table.creator]}
              about={settingsSummary(table) + filling}
              end={props.action(table)}
            />
          );
        })}
      </ul>
    </Card>
  );
}

/** One match in a list. */
export function MatchRow(props: { to: string; game: string; players: Player[]; about: string; end: string }) {
  const names = props.players.map((player, index) => (
    <span key={player.id}>
      {index > 0 && " – "}
      <PlayerName player={player} />
    </span>
  ));
  return (
    <ListRow to={props.to} game={props.game} title={names} about={`${titleOf(props.game)} · ${props.about}`}>
      <span class="end">{props.end}</span>
    </ListRow>
  );
}
