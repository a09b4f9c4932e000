import { type ListedTournament, type Table, useQuery } from "../../api";
import { t } from "../../i18n";
import { traits } from "./tournament";

/** A table's tournament and round. A record from another server names a tournament that is not here. */
export function TournamentLabel({ table }: { table: Table }) {
  const tournament = useQuery<ListedTournament>(
    table.tournament && `tournaments/${encodeURIComponent(table.tournament)}`,
  ).answer;
  return tournament ? (
    <p>
      <a href={`/t/${tournament.id}`}>
        <bdi>{tournament.name}</bdi>
      </a>
      {table.round && traits(tournament).in_rounds ? ` · ${t("tournament.roundNumber", { number: table.round })}` : ""}
    </p>
  ) : null;
}
