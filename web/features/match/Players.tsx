import { useEffect, useRef, useState } from "preact/hooks";
import { type Frame, me } from "../../api";
import { BotTag } from "../../components";
import type { Game } from "../../games";
import { dotted, t } from "../../i18n";
import { formatLongTimeLeft, HOUR } from "../../i18n/durations";
import { playSound } from "../../sound";
import { steadyNow } from "../../steadyClock";
import { placesThatCount } from "./headline";

const HURRY = 10_000;

/** `lag` is null where clocks stand still, as in a replay. */
export function Players(props: {
  game: Game;
  frame: Frame;
  names: string[];
  lag: number | null;
  linked: boolean;
  /** By seat: who has left a game that goes on without them. */
  out?: boolean[];
}) {
  const { game, frame, names, lag } = props;
  const ended = frame.status === "over" || frame.status === "abandoned";
  return (
    <ol
      class="players"
      aria-label={t("match.players")}
      data-seats={names.length}
      data-ended={ended}
      data-long-clocks={(frame.clock?.per_move ?? frame.clock?.initial ?? 0) >= HOUR}
    >
      {frame.players.map((player, seat) => {
        const acting = frame.to_act.includes(seat);
        const [left, place] = [frame.clocks?.[seat], placesThatCount(frame)?.[seat]];
        const name = <bdi>{names[seat]}</bdi>;
        // An arbiter is shown a seat's frames without sitting in it.
        const own = seat === frame.you && player?.id === me.get()?.id;
        const out = !ended && props.out?.[seat];
        const notes = dotted(
          place && t("result.place", { place }),
          out && t("match.out"),
          own ? t("common.you") : acting && t("match.toMove"),
          !player &&
            frame.reserved?.[seat] &&
            (frame.status === "seating" || frame.reason === "forfeit") &&
            t(frame.status === "seating" ? "match.notSeatedYet" : "match.absent"),
        );
        return (
          <li key={seat} class={acting ? "acting" : player ? "" : "free"}>
            <span class="mark">
              <game.Mark seat={seat} look={frame.looks[seat]} />
            </span>
            <span class="who">
              {player && props.linked ? <a href={`/p/${player.id}`}>{name}</a> : name}
              <small>
                <BotTag id={player?.id} />
                {notes}
              </small>
            </span>
            {left !== undefined && player && !out && !(ended && frame.clock?.per_move) && (
              <ClockFace left={left} since={acting && lag !== null ? frame.at + lag : null} own={own} />
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function ClockFace({ left, since, own }: { left: number; since: number | null; own: boolean }) {
  const [, tick] = useState(0);
  const now = Math.max(0, since === null ? left : left - Math.max(0, steadyNow() - since));
  const hurry = since !== null && now < HURRY;
  const long = now >= HOUR * 1000;
  const warned = useRef(hurry);
  useEffect(() => {
    if (since === null) return;
    const timer = setInterval(() => tick(steadyNow()), long ? 1000 : 100);
    return () => clearInterval(timer);
  }, [since, long]);
  useEffect(() => {
    if (hurry && own && !warned.current) playSound("hurry");
    if (now >= HURRY || hurry) warned.current = hurry;
  }, [hurry]);
  return (
    <span class={hurry ? "clock hurry" : "clock"} role="timer">
      {formatClock(now)}
    </span>
  );
}

export function formatClock(ms: number, tenths = ms < HURRY): string {
  const seconds = Math.floor(ms / 1000);
  const two = (count: number) => String(Math.floor(count) % 60).padStart(2, "0");
  if (seconds >= HOUR) return formatLongTimeLeft(seconds);
  return `${Math.floor(seconds / 60)}:${two(seconds)}${tenths ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}
