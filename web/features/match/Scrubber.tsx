import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../../components/Icon";
import { phrasebook } from "../../i18n";
import type { Playback } from "./usePlayback";

const words = phrasebook({
  first: ["To the start", "В начало"],
  back: ["One move back", "На ход назад"],
  forward: ["One move on", "На ход вперёд"],
  last: ["To the end", "В конец"],
  play: ["Autoplay", "Воспроизвести"],
  pause: ["Pause", "Пауза"],
  position: ["Position in the game", "Момент партии"],
  of: [(n: number, all: number) => `${n} of ${all}`, (n: number, all: number) => `${n} из ${all}`],
});

export function Scrubber({ playback, keys }: { playback: Playback; keys: boolean }) {
  const { stop, goTo } = playback;
  const last = playback.stops.length - 1;

  useLayoutEffect(() => {
    function onKey(press: KeyboardEvent) {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
      // A board, a field and a slider each have their own use for the arrows.
      const spokenFor = (press.target as Element).closest("input, dialog, .board") || press.altKey || press.metaKey;
      if (keys && step && !spokenFor) goTo(stop + step);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <div class="scrubber">
      <input
        type="range"
        min={0}
        max={last}
        value={stop}
        aria-label={words.position}
        aria-valuetext={words.of(stop, last)}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <IconButton icon="first" label={words.first} spent={stop === 0} onClick={() => goTo(0)} />
      <IconButton icon="back" label={words.back} spent={stop === 0} onClick={() => goTo(stop - 1)} />
      <IconButton
        icon={playback.playing ? "pause" : "play"}
        label={playback.playing ? words.pause : words.play}
        spent={last === 0}
        onClick={() => playback.play(!playback.playing)}
      />
      <IconButton icon="forward" label={words.forward} spent={playback.atEnd} onClick={() => goTo(stop + 1)} />
      <IconButton icon="last" label={words.last} spent={playback.atEnd} onClick={() => goTo(last)} />
    </div>
  );
}
