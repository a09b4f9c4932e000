import type { Table } from "../../api/shapes";
import { useAnswer } from "../../api/useQuery";
import { names } from "./format";
import type { Listed } from "./shapes";

/** The event and round of a table. A record from another server names an event that is not here. */
export function Occasion({ table }: { table: Table }) {
  const event = useAnswer<Listed>(table.tournament && `tournaments/${encodeURIComponent(table.tournament)}`).answer;
  return event ? (
    <p>
      <a href={`/t/${event.id}`}>
        <bdi>{event.name}</bdi>
      </a>
      {table.round && event.format !== "arena" ? ` · ${names.round(table.round)}` : ""}
    </p>
  ) : null;
}
