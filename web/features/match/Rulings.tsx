import type { Frame } from "../../api/shapes";
import { listed, phrasebook } from "../../i18n";
import { outcomes, secondsOf, terms } from "../disputes/format";
import { decides } from "../disputes/shapes";
import { phraseFor } from "../tournament/format";

const words = phrasebook({
  paused: ["The arbiter is called, and the clocks stop", "Вызван арбитр, часы остановлены"],
  resumed: ["The clocks start again", "Часы снова идут"],
  added: ["Time was added to the clock", "На часы добавлено время"],
  look: [
    (by: string, whom: string) => `Arbiter ${by} looked at the game as ${whom || "a player"} sees it`,
    (by: string, whom: string) => `Арбитр ${by}: просмотр партии глазами игрока ${whom}`,
  ],
  ruling: [(by: string) => `Ruling by ${by}`, (by: string) => `Решение арбитра ${by}`],
  waiting: [
    "A player has called the arbiter. Play goes on after the ruling, or in 15 minutes if no arbiter comes.",
    "Игрок позвал арбитра. Игра продолжится после решения или через 15 минут, если арбитр не придёт.",
  ],
});

/** What an official, or the host, did at this frame; "" if it was not theirs. */
export function officialAct(frame: Frame, before: Frame | undefined, names: string[]): string {
  const { cause, ruling } = frame;
  if (cause === "paused" || cause === "resumed") return words[cause];
  if (cause === "clock_adjusted" && frame.status !== "seating") {
    // After an outage the clocks were read at different moments, so their difference is not the gift.
    const gifts = (before?.at === frame.at ? names : []).flatMap((name, seat) => {
      const gift = (frame.clocks?.[seat] ?? 0) - (before?.clocks?.[seat] ?? 0);
      return gift > 0 ? [`${name} +${secondsOf(gift)}`] : [];
    });
    return gifts.length ? `${words.added}: ${listed(gifts)}` : words.added;
  }
  if (!ruling) return "";
  if (ruling.kind === "look")
    return words.look(ruling.by, listed((ruling.seats ?? []).map((seat) => names[seat] ?? "")));
  // The next frame says how much time, and to whom.
  if (ruling.kind === "add_time") return `${words.ruling(ruling.by)}: “${ruling.why}”`;
  return `${words.ruling(ruling.by)}. ${phraseFor(outcomes, ruling.kind) ?? ruling.kind}: “${ruling.why}”`;
}

/** What the arbiter did between the move that is shown and the next, and any ruling on the result. */
export function Rulings(props: { frames: Frame[]; seq: number; names: string[]; live: boolean; linked: boolean }) {
  const { frames, seq, names, live } = props;
  const since = frames.findLast((frame) => frame.cause === "acted" && frame.seq <= seq)?.seq ?? 0;
  const until = frames.find((frame) => frame.cause === "acted" && frame.seq > seq)?.seq ?? Infinity;
  const shown = frames.filter(({ ruling, seq: at }) => ruling && (decides(ruling.kind) || (since < at && at < until)));
  const newest = frames.at(-1);
  const lines = shown.map((frame) => {
    const [ruled, after] = [officialAct(frame, undefined, names), frames[frame.seq]];
    return after?.cause === "clock_adjusted" ? `${ruled} ${officialAct(after, frame, names)}` : ruled;
  });
  return (
    <>
      {live && newest?.status === "paused" && <p class="hint">{words.waiting}</p>}
      {[...new Set(lines.reverse())].reverse().map((line) => (
        <p key={line} class="ruling">
          <bdi>{line}</bdi>
        </p>
      ))}
      {!live && props.linked && newest?.next && newest.reason === "ruling" && (
        <a href={`/m/${newest.next}`}>{terms.toReplay}</a>
      )}
    </>
  );
}
