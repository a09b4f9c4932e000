import { type Frame, type ListedTournament, type MatchLabels, me, type Tournament, useQuery } from "../../api";
import { Badge } from "../../components";
import { t } from "../../i18n";
import { gameName, roundName } from "./labels";
import { traits } from "./tournament";

/** A table's tournament, and its place in it. A record from another server names a tournament that is not here. */
export function TournamentLabel({ table }: { table: Frame }) {
  const { answer } = useQuery<MatchLabels>(
    table.tournament &&
      `tournaments/${encodeURIComponent(table.tournament)}/labels?match=${encodeURIComponent(table.id)}`,
  );
  const viewer = me.use()?.id;
  const held = viewer ? (table.reserved?.indexOf(viewer) ?? -1) : -1;
  const label = answer?.labels[table.id];
  return answer ? (
    <p>
      <a href={`/t/${table.tournament}`}>
        <bdi>{answer.name}</bdi>
      </a>
      {label && ` · ${gameName(answer, label, table.you ?? (held < 0 ? null : held))}`}
    </p>
  ) : null;
}

/** The round or stage that is being played, out of `total` if that is given, or else the tournament's status. */
export function TournamentBadge(props: { tournament: ListedTournament | Tournament; total?: number | null }) {
  const { tournament, total } = props;
  const { status, round: number } = tournament;
  const round = total
    ? t("tournament.roundOf", { number, total })
    : traits(tournament).bracket
      ? "round_labels" in tournament && roundName(tournament, number)
      : t("tournament.roundNumber", { number });
  const inRound = status === "running" && number > 0 && traits(tournament).in_rounds;
  return <Badge status={status} label={(inRound && round) || t(`tournament.status.${status}`)} />;
}
