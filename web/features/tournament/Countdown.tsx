import { useEffect, useState } from "preact/hooks";
import { counted, phrasebook } from "../../i18n";
import { dateOf } from "../../i18n/format";
import type { LiveTournament } from "./useTournament";

const words = phrasebook({
  starts: ["Starts", "Начало"],
  next: [(n: number) => `Round ${n} starts`, (n: number) => `Тур ${n} начнётся`],
  ends: ["Pairing ends", "Жеребьёвка закончится"],
  within: ["in", "через"],
  unscheduled: ["The director will start the tournament.", "Турнир запустит директор."],
  paused: ["Paused: no new games start.", "Пауза: новые партии не начинаются."],
  playing: [
    (n: number) => `${counted(n, "game is", "games are")} still being played.`,
    (n: number) => `Ещё в игре: ${counted(n, "партия", "партии", "партий")}.`,
  ],
  awaited: ["The next round is being prepared.", "Готовится следующий тур."],
});

const DAY = 86_400;

export function Countdown({ label, to }: { label: string; to: number }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.ceil((to - now) / 1000));
  if (left >= DAY) return <span>{`${label}: ${dateOf(to)}`}</span>;
  const digits = new Date(left * 1000).toISOString().slice(left < 3600 ? 14 : 11, 19);
  return (
    <span>
      {label} {words.within} <b role="timer">{digits.replace(/^0/, "")}</b>
    </span>
  );
}

/** What everyone is waiting for. */
export function WaitingFor({ tournament }: { tournament: LiveTournament }) {
  const until = (label: string, at: number) => <Countdown label={label} to={at + tournament.lag} />;
  if (tournament.status === "entry")
    return tournament.starts_at ? until(words.starts, tournament.starts_at) : words.unscheduled;
  if (tournament.status !== "running") return null;
  if (tournament.paused) return words.paused;
  if (tournament.ends_at && tournament.ends_at > tournament.now) return until(words.ends, tournament.ends_at);
  if (tournament.next_round_at) return until(words.next(tournament.round + 1), tournament.next_round_at);
  return tournament.playing ? words.playing(tournament.playing) : words.awaited;
}
