// What rounds and games are called. A bracket's are named after its columns, and an arena has no rounds.

import { useEffect, useState } from "preact/hooks";
import { type Board, type MatchLabels, type RoundLabel, request, type TieLabel, type Tournament } from "../../api";
import { dotted, t } from "../../i18n";
import { formatScore } from "./format";
import { lastTraits, type Progress, placeOfRound, type Staged, shownRound, stageTraits } from "./stages/progress";

type Label = Pick<Board, "round" | "shown_round" | "table" | "tie" | "series" | "group" | "stage" | "play_off">;

export function columnName(tournament: Staged, { side, stage, stages }: TieLabel): string {
  if (side === "third") return t("bracket.thirdPlace");
  if (side === "final") return t(stage > 1 ? "bracket.finalReplay" : "bracket.final");
  if (lastTraits(tournament).second_chance) {
    if (stage === stages) return t(side === "winners" ? "bracket.upperFinal" : "bracket.lowerFinal");
    return t(side === "winners" ? "bracket.upperStage" : "bracket.lowerStage", { number: stage });
  }
  const named = (["bracket.final", "bracket.semiFinals", "bracket.quarterFinals"] as const)[stages - stage];
  return named ? t(named) : t("bracket.stageNumber", { number: stage });
}

export const groupName = (group: string | null | undefined): string => (group ? t("groups.name", { group }) : "");

type Labelled = Progress & Pick<Tournament, "round_labels">;

/** A published round, or the draft. A column that is played again after a ruling is "Final (2)". */
export function roundName(tournament: Labelled, number: number): string {
  const shown = { number: shownRound(tournament, number) };
  if (placeOfRound(tournament, number).playOff) return t("stages.playOffRound", shown);
  const names = tournament.round_labels.map((label) => columnsIn(tournament, label));
  const index = number - 1 - (tournament.round - names.length);
  const name = names[index];
  if (!name) return t("tournament.roundNumber", shown);
  const earlier = names.slice(0, index).filter((other) => other === name);
  return earlier.length ? `${name} (${earlier.length + 1})` : name;
}

function columnsIn(tournament: Staged, { stages, game }: RoundLabel): string {
  const columns = stages.map((tie) => columnName(tournament, tie)).join(" / ");
  return columns && dotted(columns, game && t("tie.game", { game }));
}

/** Which game of its tie it is. The score is told from `seat`, if the reader has one. */
export function gameOfTie({ series }: Label, seat?: number | null): string {
  if (!series) return "";
  const { game, best_of, score } = series;
  if (game === 1) return t("tie.first", { count: best_of });
  const [own = 0, other = 0] = seat === 1 ? [...score].reverse() : score;
  const values = { game, score: `${formatScore(own)}–${formatScore(other)}` };
  if (game > best_of) return t("tie.decider", { score: values.score });
  if (own === other) return t("tie.level", values);
  if (typeof seat !== "number") return t("tie.score", values);
  return t(own > other ? "tie.youLead" : "tie.youTrail", values);
}

/** Where a game stands in its tournament: "Round 3", "Final · game 2, you lead 1–0", or an arena's "Table 17". */
export function gameName(tournament: Staged, label: Label, seat?: number | null): string {
  if (label.tie) return dotted(columnName(tournament, label.tie), gameOfTie(label, seat));
  const number = label.shown_round || label.round;
  if (label.play_off) return t("stages.playOffRound", { number });
  return stageTraits(tournament, label.stage).in_rounds
    ? dotted(groupName(label.group), t("tournament.roundNumber", { number }))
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
