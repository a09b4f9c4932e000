import type { ListedTable, Player } from "../../api";
import { Card, PlayerName } from "../../components";
import { gameNamed } from "../../games";
import { settingsSummary, titleOf } from "../../i18n/format";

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
            <li key={table.id}>
              <MatchLink
                to={`/m/${table.id}`}
                game={table.game}
                players={seated.length || !table.creator ? seated : [table.creator]}
                about={settingsSummary(table) + filling}
                end={props.action(table)}
              />
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

/** One match in a list. */
export function MatchLink(props: { to: string; game: string; players: Player[]; about: string; end: string }) {
  const game = gameNamed(props.game);
  return (
    <a href={props.to}>
      <span class="mark">{game && <game.Mark seat={0} />}</span>
      <span>
        <b class="one-line">
          {props.players.map((player, index) => (
            <span key={player.id}>
              {index > 0 && " – "}
              <PlayerName player={player} />
            </span>
          ))}
        </b>
        <span class="faint">
          {titleOf(props.game)} · {props.about}
        </span>
      </span>
      <span class="end">{props.end}</span>
    </a>
  );
}
