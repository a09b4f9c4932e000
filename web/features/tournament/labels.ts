// What rounds, stages and games are called. A bracket has stages rather than rounds, and an arena has neither.

import { useEffect, useState } from "preact/hooks";
import { type Board, type MatchLabels, request, type TieLabel, type Tournament } from "../../api";
import { dotted, t } from "../../i18n";
import { formatScore } from "./format";
import { type Format, traits } from "./tournament";

type Formatted = { format: Format };
type Label = Pick<Board, "round" | "table" | "tie" | "series">;

export function stageName(tournament: Formatted, { side, stage, stages }: TieLabel): string {
  if (side === "final") return t(stage > 1 ? "bracket.finalReplay" : "bracket.final");
  if (traits(tournament).second_chance) {
    if (stage === stages) return t(side === "winners" ? "bracket.upperFinal" : "bracket.lowerFinal");
    return t(side === "winners" ? "bracket.upperStage" : "bracket.lowerStage", { number: stage });
  }
  const named = (["bracket.final", "bracket.semiFinals", "bracket.quarterFinals"] as const)[stages - stage];
  return named ? t(named) : t("bracket.stageNumber", { number: stage });
}

type Staged = Formatted & Pick<Tournament, "round_labels">;

/** A published round. A stage that is played again after a ruling is "Final (2)". */
export function roundName(tournament: Staged, number: number): string {
  const name = stagesOf(tournament, number);
  const earlier = tournament.round_labels.filter((_, at) => at + 1 < number && stagesOf(tournament, at + 1) === name);
  return earlier.length ? `${name} (${earlier.length + 1})` : name;
}

function stagesOf(tournament: Staged, number: number): string {
  const label = tournament.round_labels[number - 1];
  if (!label?.stages.length) return t("tournament.roundNumber", { number });
  const stages = label.stages.map((tie) => stageName(tournament, tie)).join(" / ");
  return dotted(stages, label.game && t("series.game", { game: label.game }));
}

/** Which game of its tie it is. The score is told from `seat`, if the reader has one. */
export function seriesName({ series }: Label, seat?: number | null): string {
  if (!series) return "";
  const { game, best_of, score } = series;
  if (game === 1) return t("series.first", { count: best_of });
  const [own = 0, other = 0] = seat === 1 ? [...score].reverse() : score;
  const values = { game, score: `${formatScore(own)}–${formatScore(other)}` };
  if (game > best_of) return t("series.decider", { score: values.score });
  if (own === other) return t("series.level", values);
  if (typeof seat !== "number") return t("series.score", values);
  return t(own > other ? "series.youLead" : "series.youTrail", values);
}

/** Where a game stands in its tournament: "Round 3", "Final · game 2, you lead 1–0", or an arena's "Table 17". */
export function gameName(tournament: Formatted, label: Label, seat?: number | null): string {
  if (label.tie) return dotted(stageName(tournament, label.tie), seriesName(label, seat));
  return traits(tournament).in_rounds
    ? t("tournament.roundNumber", { number: label.round })
    : t("pairings.tableNumber", { number: label.table });
}

/** Names the matches of a list, with one request for each tournament among them. */
export function useGameNames(matches: [match: string, tournament: string | null][]): Record<string, string> {
  // Put into words at each drawing, because the language can change.
  const [names, setNames] = useState<Record<string, () => string>>({});
  useEffect(() => {
    const unnamed = matches.filter(([match]) => !names[match]);
    for (const id of new Set(unnamed.map(([, tournament]) => tournament))) {
      if (!id) continue;
      const query = unnamed.filter(([, tournament]) => tournament === id).map(([match]) => `match=${match}`);
      request<MatchLabels>("GET", `tournaments/${id}/labels?${query.join("&")}`).then(
        (answer) => {
          const found = Object.entries(answer.labels).map(([match, label]) => [match, () => gameName(answer, label)]);
          setNames((old) => ({ ...old, ...Object.fromEntries(found) }));
        },
        // The rows are of use without it.
        () => {},
      );
    }
  }, [matches.join()]);
  return Object.fromEntries(Object.entries(names).map(([match, name]) => [match, name()]));
}
