import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame } from "../../api";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { playSound, type SoundName } from "../../sound";
import { officialAct } from "./Rulings";

/** Says to a screen reader, and sounds, what has happened between one shown frame and the next. */
export function Narrator(props: { game: Game; history: Frame[]; names: string[]; jumped: boolean }) {
  const { game, history, names } = props;
  const told = useRef(history.length);
  const [lines, setLines] = useState<{ id: number; text: string }[]>([]);

  useEffect(() => {
    if (history.length === told.current) return;
    const news = props.jumped || history.length < told.current ? history.slice(-1) : history.slice(told.current);
    told.current = history.length;
    const text = news
      .map((frame) => {
        const before = history[frame.seq - 2];
        return officialAct(frame, before, names) || sentence(game, frame, before, names);
      })
      .join(" ");
    if (text.trim()) setLines((old) => [...old.slice(-2), { id: (old.at(-1)?.id ?? 0) + 1, text }]);
    const sound = news.map((frame) => soundOf(game, frame)).findLast(Boolean);
    if (sound && !props.jumped) playSound(sound);
  }, [history.length]);

  return (
    <div class="unseen" role="log">
      {lines.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}

function sentence(game: Game, frame: Frame, before: Frame | undefined, names: string[]): string {
  if (frame.cause === "seated")
    return frame.status === "seating" ? t("match.announceSeated") : t("match.announceStarted");
  const said = game.announce(frame, names, before);
  if (frame.cause !== "resigned" && frame.cause !== "timed_out") return said;
  const leaving = (frame.effects as { type: string; seat: number }[]).find(({ type }) => type === frame.cause);
  const how = frame.cause === "resigned" && frame.removal ? "removed" : frame.cause;
  return `${leaving ? t(`match.announce.${how}`, { name: names[leaving.seat] ?? "" }) : ""} ${said}`;
}

function soundOf(game: Game, frame: Frame): SoundName | null {
  if (frame.cause === "seated") return frame.status === "seating" ? "move" : "start";
  if (frame.cause === "resumed") return "start";
  return frame.cause === "ended" && !frame.closed ? "fanfare" : game.sound(frame);
}
