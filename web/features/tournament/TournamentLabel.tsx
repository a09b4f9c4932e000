import { type Frame, type ListedTournament, type MatchLabels, me, type Tournament, useQuery } from "../../api";
import { Badge } from "../../components";
import { t } from "../../i18n";
import { gameName, roundName } from "./labels";
import { isRound, placeOfRound, presentStage, shownRound, stageCount, stageTraits } from "./stages/progress";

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

/** The round that is being played, or in a list its stage, or else the tournament's status. */
export function TournamentBadge({ tournament }: { tournament: ListedTournament | Tournament }) {
  const { status } = tournament;
  const inPlay = status === "running" && ("round_labels" in tournament ? roundOf(tournament) : inBrief(tournament));
  return <Badge status={status} label={inPlay || t(`tournament.status.${status}`)} />;
}

function roundOf(tournament: Tournament): string | false {
  const { round: number, planned_rounds: total } = tournament;
  if (!number || !isRound(tournament)) return false;
  const counted = total && !placeOfRound(tournament, number).playOff;
  return counted
    ? t("tournament.roundOf", { number: shownRound(tournament, number), total: shownRound(tournament, total) })
    : roundName(tournament, number);
}

function inBrief(tournament: ListedTournament): string | false {
  const [total, { in_rounds, bracket }] = [stageCount(tournament), stageTraits(tournament)];
  if (total > 1) return t("stages.numberOf", { number: presentStage(tournament), total });
  return tournament.round > 0 && in_rounds && !bracket && t("tournament.roundNumber", { number: tournament.round });
}
