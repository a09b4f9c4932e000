// Dated rounds in words.

import {
  type Arrangement,
  type BoardTime,
  type Dates,
  isSlow,
  type LogEvent,
  type Step,
  type Tournament,
} from "../../../api";
import { listed, t } from "../../../i18n";
import { formatDuration } from "../format";
import { stageTraits } from "../stages/progress";
import { allStages } from "../stages/terms";
import { timeName } from "./times";

/** Slow games and real boards need no agreed time, whatever their dates. */
export const agreesOnTimes = (tournament: Tournament): boolean =>
  allStages(tournament).some(({ in_person, clock }) => !in_person && !isSlow(clock));

/** What becomes of a game that is unplayed at its deadline. */
export function defaultInWords(tournament: Tournament, rule: Pick<Dates, "default" | "grace">): string {
  if (rule.default === "director") return t("dates.rule.director");
  return [
    rule.grace ? t("dates.rule.grace", { time: formatDuration(rule.grace) }) : t("dates.rule.atOnce"),
    t("dates.rule.forfeit"),
    t(stageTraits(tournament).bracket ? "dates.rule.higherSeed" : "dates.rule.bothLose"),
  ].join(" ");
}

/** What the default would do to this game, and when. */
export function pendingDefault({ seats, default_at }: Arrangement): string {
  if (!default_at) return t("dates.waitsForDirector");
  const [winner, time] = [seats.find((seat) => seat.default_place), timeName(default_at)];
  return winner ? t("dates.willWin", { name: winner.name, time }) : t("dates.bothWillLose", { time });
}

export function stepInWords({ seats }: Arrangement, step: Step): string {
  const name = seats.find((seat) => seat.number === step.entrant)?.name ?? "";
  const absent = seats.filter((seat) => !step.came.includes(seat.number)).map((seat) => seat.name);
  const time = step.time ? timeName(step.time) : t("dates.toPlayNow");
  if (step.type === "time_missed") return t("dates.step.time_missed", { absent: listed(absent) });
  return t(`dates.step.${step.type}`, { name, time });
}

/** For the pairings. */
export const boardTimeInWords = ({ agreed, overdue }: BoardTime): string =>
  agreed ? timeName(agreed) : t(overdue ? "dates.overdue" : "dates.notAgreed");

/** What the log says of an event, besides its type, its entrant and its board. */
export function datedDetails({ type, data }: LogEvent, field: Map<unknown, string>): unknown[] {
  if (type === "time_proposed") return [data.time ? timeName(Number(data.time)) : t("dates.toPlayNow")];
  if (type === "extended") return [t("dates.until", { time: timeName(Number(data.deadline)) })];
  if (type === "time_missed") {
    const came = (data.came as number[]).map((number) => field.get(number) ?? "");
    return [came.length ? t("dates.onlyCame", { name: listed(came) }) : t("dates.nobodyCame")];
  }
  if (type !== "dates_set") return [];
  const rounds = (data.rounds as Dates["rounds"]).map(
    (row) => `${t("tournament.roundNumber", { number: row.round })} (${windowInWords(row)})`,
  );
  const rule = data.default as Dates["default"] | undefined;
  const grace = typeof data.grace === "number" && `${t("dates.grace")} → ${formatDuration(data.grace / 1000)}`;
  return [...rounds, rule && `${t("dates.ifUnplayed")} → ${t(`dates.default.${rule}`)}`, grace];
}

export function windowInWords({ starts_at, deadline }: Dates["rounds"][number]): string {
  if (!deadline) return starts_at ? timeName(starts_at) : t("dates.none");
  return starts_at ? `${timeName(starts_at)} – ${timeName(deadline)}` : t("dates.until", { time: timeName(deadline) });
}
