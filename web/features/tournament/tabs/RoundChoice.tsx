import type { Tournament } from "../../../api";
import { RadioGroup, Select } from "../../../components";
import { t } from "../../../i18n";
import { isRound, placeOfRound, shownRound, stageNumbers } from "../stages/progress";
import { stageName } from "../stages/words";

/** The pairings are shown a round at a time, but all of an arena's games together, under its first round's number. */
export const sheetOf = (tournament: Tournament, round: number): number =>
  round > tournament.round || isRound(tournament, round) ? round : placeOfRound(tournament, round).first;

/** A stage, and one of its rounds up to the `last`. */
export function RoundChoice(props: {
  tournament: Tournament;
  last: number;
  value: number;
  onChange(round: number): void;
}) {
  const { tournament, value, onChange } = props;
  const stageOf = (round: number) => placeOfRound(tournament, round).stage;
  const sheets = stageNumbers(props.last).filter((round) => sheetOf(tournament, round) === round);
  const stages = [...new Set(sheets.map(stageOf))];
  const rounds = sheets.filter((round) => stageOf(round) === stageOf(value));
  const label = (round: number) =>
    isRound(tournament, round) ? `${shownRound(tournament, round)}` : t("pairings.games");
  return (
    <>
      {stages.length > 1 && (
        <Select
          label={t("stages.stage")}
          quiet
          options={stages.map((stage) => [stage, stageName(tournament, stage)])}
          value={stageOf(value)}
          onChange={(stage) => onChange(sheets.findLast((round) => stageOf(round) === stage) ?? value)}
        />
      )}
      {rounds.length > 1 && (
        <RadioGroup
          label={t("common.round")}
          quiet
          options={rounds.map((round) => [round, label(round)])}
          value={value}
          onChange={onChange}
        />
      )}
    </>
  );
}
