import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import { DAY, formatLongTimeLeft, HOUR } from "../../i18n/durations";
import { dateOf } from "../../i18n/format";
import { steadyNow } from "../../steadyClock";
import { timeName, useHasPassed } from "./dates/times";
import { cancellationReason } from "./format";
import { placeOfRound, presentStage, shownRound, stageTraits } from "./stages/progress";
import { inStage } from "./stages/terms";
import { hasDeadlines } from "./tournament";
import type { LiveTournament } from "./useTournament";

function timeLeft(to: number): string {
  const left = Math.max(0, Math.ceil((to - steadyNow()) / 1000));
  return left >= HOUR ? formatLongTimeLeft(left) : new Date(left * 1000).toISOString().slice(14, 19).replace(/^0/, "");
}

/** In words, and as digits in the last hour. */
export function useTimeLeft(to: number): string {
  const [, show] = useState("");
  useEffect(() => {
    const timer = setInterval(() => show(timeLeft(to)), 500);
    return () => clearInterval(timer);
  }, [to]);
  return timeLeft(to);
}

export function Countdown({ label, to }: { label: string; to: number }) {
  const digits = useTimeLeft(to);
  if (to - steadyNow() >= DAY * 1000) return <span>{`${label}: ${dateOf(to - steadyNow() + Date.now())}`}</span>;
  // Under a spectator delay, or with a slow host, the time passes well before anything shows.
  if (digits === "0:00") return <span>{`${label} ${t("countdown.shortly")}`}</span>;
  return (
    <span>
      {label} {t("countdown.in")} <b role="timer">{digits}</b>
    </span>
  );
}

function nextRoundStarts(tournament: LiveTournament): string {
  const number = tournament.round + 1;
  const { stage, playOff } = placeOfRound(tournament, number);
  if (stage > presentStage(tournament)) return t("countdown.stageStarts", { number: stage });
  if (playOff && tournament.cut?.due) return t("countdown.playOffStarts");
  if (playOff || stageTraits(tournament).bracket) return t("countdown.nextGamesStart");
  return t("countdown.roundStarts", { number: shownRound(tournament, number) });
}

/** What everyone is waiting for. */
export function WaitingFor({ tournament }: { tournament: LiveTournament }) {
  const near = useHasPassed((tournament.next_round_at ?? 0) + tournament.lag - 3_600_000);
  const until = (label: string, at: number) =>
    tournament.dates && !near ? (
      <span>{`${label}: ${timeName(at)}`}</span>
    ) : (
      <Countdown label={label} to={at + tournament.lag} />
    );
  if (tournament.cancellation) {
    const { by_admin, why } = tournament.cancellation;
    return (
      <bdi>{t(by_admin ? "countdown.closedByAdmin" : "countdown.cancelled", { why: cancellationReason(why) })}</bdi>
    );
  }
  if (tournament.pause_reason) return t(`countdown.paused.${tournament.pause_reason}`);
  if (tournament.hold_up)
    return t(tournament.hold_up.tables ? "countdown.waitingForTables" : "countdown.waitingForSite");
  if (tournament.status === "entry")
    return tournament.next_round_at
      ? until(t("countdown.starts"), tournament.next_round_at)
      : t("countdown.directorStarts");
  if (tournament.status !== "running") return null;
  if (tournament.ends_at && tournament.ends_at > tournament.now)
    return until(t("countdown.pairingEnds"), tournament.ends_at);
  const { cut } = tournament;
  const stageStart = cut?.due && !cut.play_off && inStage(tournament, cut.stage).starts_at;
  const nextAt = tournament.next_round_at ?? (stageStart && stageStart > tournament.now && stageStart);
  if (nextAt) return until(nextRoundStarts(tournament), nextAt);
  if (tournament.playing && hasDeadlines(tournament)) return t("countdown.gamesToPlay", { count: tournament.playing });
  return tournament.playing ? t("countdown.gamesLeft", { count: tournament.playing }) : t("countdown.nextRoundSoon");
}
