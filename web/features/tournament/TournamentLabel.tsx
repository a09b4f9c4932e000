import { type ListedTournament, type Table, useQuery } from "../../api";
import { Badge } from "../../components";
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

/** The round that is being played, out of `total` if that is given, or else the tournament's status. */
export function TournamentBadge({ tournament, total }: { tournament: ListedTournament; total?: number | null }) {
  const { status, round: number } = tournament;
  const round = total ? t("tournament.roundOf", { number, total }) : t("tournament.roundNumber", { number });
  const inRound = status === "running" && number > 0 && traits(tournament).in_rounds;
  return <Badge status={status} label={inRound ? round : t(`tournament.status.${status}`)} />;
}
