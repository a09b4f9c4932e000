// Stages and cuts in words.

import type { Cut, CutChange, Named, Tournament } from "../../../api";
import { dotted, listed, t } from "../../../i18n";
import type { Format } from "../tournament";
import { presentStage, type Staged, stageCount, stageFormat } from "./progress";

const MOST_NAMES = 16;

/** "Then the top 8 play a knockout." */
export const stageInWords = (format: Format, count: number): string => t(`stages.then.${format}`, { count });

/** "Stage 2 · Knockout", or nothing if there are no other stages. */
export const stageName = (tournament: Staged, number = presentStage(tournament)): string =>
  stageCount(tournament) > 1
    ? dotted(t("stages.number", { number }), t(`settings.choice.${stageFormat(tournament, number)}`))
    : "";

export function namesOf(people: Named[]): string {
  const [names, more] = [people.slice(0, MOST_NAMES).map(({ name }) => name), people.length - MOST_NAMES];
  return listed(more > 0 ? [...names, t("cut.others", { count: more })] : names);
}

/** What becomes of those who share a rank across the line. */
export function levelInWords({ level, due, play_off }: Cut): string {
  if (play_off === "playing") return t("cut.playOffUnderWay");
  if (!due) return t(play_off ? "cut.playOffIfLevel" : "cut.noPlayOff");
  if (!level.length) return "";
  return `${t("cut.level", { names: namesOf(level) })} ${t(play_off ? "cut.playOffIsNext" : "cut.byRows")}`;
}

export function changeInWords({ stage: number, now_in, now_out, reseeded }: CutChange): string {
  const parts = [
    now_in.length > 0 && t("cut.nowIn", { names: namesOf(now_in), number }),
    now_out.length > 0 && t("cut.nowOut", { names: namesOf(now_out) }),
    reseeded && t("cut.reseeded", { number }),
  ];
  return parts.filter(Boolean).join(" ");
}

/** The stage's own games are over, though a play-off may not be. */
const isPlayedOut = (cut: Cut) => cut.due || cut.play_off === "playing";

const playsOff = (cut: Cut, entrant: number) => cut.play_off && cut.level.some(({ number }) => number === entrant);

/** Their stage is over, and they have no game to come unless somebody leaves. */
export const missesCut = ({ cut, you }: Tournament, entrant: number): boolean =>
  Boolean(cut && isPlayedOut(cut) && you?.qualifies === false && !playsOff(cut, entrant));

/** Once an entrant's stage is over: whether they go on. */
export function cutHeadline(tournament: Tournament, entrant: number): string | undefined {
  const { cut, you } = tournament;
  if (you?.stage && you.stage < presentStage(tournament)) return t("cut.youAreOut", { number: you.stage + 1 });
  if (!cut || !isPlayedOut(cut) || typeof you?.qualifies !== "boolean") return undefined;
  if (playsOff(cut, entrant)) return t("cut.youPlayOff");
  return t(you.qualifies ? "cut.youAreAbove" : "cut.youAreBelow");
}

/** For an entrant who is still in: where they stand to the next cut, or that they have passed the last. */
export function cutNote(tournament: Tournament, entrant: number): string | undefined {
  const { cut, you, stage_progress } = tournament;
  const stage = stage_progress[presentStage(tournament) - 1];
  if (stage && stage.number > 1 && stage.first_round === tournament.round && !cut?.due)
    return t("cut.youWentThrough", { stage: stageName(tournament) });
  if (!cut || !tournament.round || typeof you?.qualifies !== "boolean") return undefined;
  const values = { count: cut.advance, number: cut.stage };
  if (!isPlayedOut(cut)) return t(you.qualifies ? "cut.aboveForNow" : "cut.belowForNow", values);
  if (cut.level.some(({ number }) => number === entrant)) return levelInWords(cut);
  return t(you.qualifies ? "cut.aboveNote" : "cut.belowNote", values);
}
