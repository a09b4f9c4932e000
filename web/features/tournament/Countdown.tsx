import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { traits } from "./tournament";
import type { LiveTournament } from "./useTournament";

const DAY = 86_400;

/** As digits, or null while it is a day or more. */
export function useTimeLeft(to: number): string | null {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.ceil((to - now) / 1000));
  if (left >= DAY) return null;
  return new Date(left * 1000)
    .toISOString()
    .slice(left < 3600 ? 14 : 11, 19)
    .replace(/^0/, "");
}

export function Countdown({ label, to }: { label: string; to: number }) {
  const digits = useTimeLeft(to);
  if (digits === null) return <span>{`${label}: ${dateOf(to)}`}</span>;
  // Under a spectator delay, or with a slow host, the time passes well before anything shows.
  if (digits === "0:00") return <span>{`${label} ${t("countdown.shortly")}`}</span>;
  return (
    <span>
      {label} {t("countdown.in")} <b role="timer">{digits}</b>
    </span>
  );
}

/** What everyone is waiting for. */
export function WaitingFor({ tournament }: { tournament: LiveTournament }) {
  const until = (label: string, at: number) => <Countdown label={label} to={at + tournament.lag} />;
  if (tournament.cancellation) return <bdi>{t("countdown.cancelled", { why: tournament.cancellation.why })}</bdi>;
  if (tournament.pause_reason) return t(`countdown.paused.${tournament.pause_reason}`);
  if (tournament.status === "entry")
    return tournament.starts_at ? until(t("countdown.starts"), tournament.starts_at) : t("countdown.directorStarts");
  if (tournament.status !== "running") return null;
  if (tournament.ends_at && tournament.ends_at > tournament.now)
    return until(t("countdown.pairingEnds"), tournament.ends_at);
  if (tournament.next_round_at)
    return until(
      traits(tournament).bracket
        ? t("countdown.nextGamesStart")
        : t("countdown.roundStarts", { number: tournament.round + 1 }),
      tournament.next_round_at,
    );
  return tournament.playing ? t("countdown.gamesLeft", { count: tournament.playing }) : t("countdown.nextRoundSoon");
}
