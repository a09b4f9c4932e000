import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type ListedTable, type ListedTables, type Player, useQuery } from "../../api";
import { Button, Card, PlayerName } from "../../components";
import { dotted, t } from "../../i18n";
import { settingsSummary, titleOf } from "../../i18n/format";
import { ListRow } from "./ListRow";

const EVERY = 3000;

/** One page of a list, kept fresh. `first` is added to the query of the first page only. */
export function usePagedTables(route: string | null, first = "") {
  const [offsets, setOffsets] = useState<number[]>([]);
  const offset = offsets.at(-1);
  const page = offset ? `${route?.includes("?") ? "&" : "?"}offset=${offset}` : first;
  const { answer, error } = useQuery<ListedTables>(route && route + page, EVERY);
  const next = answer?.next;
  return {
    tables: answer?.matches,
    error,
    forward: next ? () => setOffsets([...offsets, next]) : undefined,
    back: offset ? () => setOffsets(offsets.slice(0, -1)) : undefined,
  };
}

export function TableList(
  props: ReturnType<typeof usePagedTables> & {
    title: string;
    empty: string;
    action(table: ListedTable): string;
    children?: ComponentChildren;
  },
) {
  return (
    <Card title={props.title}>
      {props.tables?.length === 0 && props.empty && <p class="faint">{props.empty}</p>}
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
      {(props.back || props.forward) && (
        <div class="row">
          <Button label={t("lobby.previousTables")} tone="quiet" aria-disabled={!props.back} onClick={props.back} />
          <Button label={t("lobby.moreTables")} tone="quiet" aria-disabled={!props.forward} onClick={props.forward} />
        </div>
      )}
      {props.children}
    </Card>
  );
}

/** One match in a list. */
export function MatchRow(props: {
  to: string;
  game: string;
  players: Player[];
  title?: string | undefined;
  about: string;
  end: string;
}) {
  const names = props.players.map((player, index) => (
    <span key={player.id}>
      {index > 0 && " – "}
      <PlayerName player={player} />
    </span>
  ));
  return (
    <ListRow
      to={props.to}
      game={props.game}
      title={props.title ?? names}
      about={dotted(titleOf(props.game), props.about)}
    >
      <span class="end">{props.end}</span>
    </ListRow>
  );
}
