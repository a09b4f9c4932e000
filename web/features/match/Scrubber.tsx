import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../../components";
import { t } from "../../i18n";
import type { Playback } from "./usePlayback";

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
        aria-label={t("playback.position")}
        aria-valuetext={t("playback.progress", { number: stop, all: last })}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <IconButton icon="first" label={t("playback.toStart")} unavailable={stop === 0} onClick={() => goTo(0)} />
      <IconButton
        icon="back"
        label={t("playback.oneMoveBack")}
        unavailable={stop === 0}
        onClick={() => goTo(stop - 1)}
      />
      <IconButton
        icon={playback.playing ? "pause" : "play"}
        label={t(playback.playing ? "common.pause" : "playback.autoplay")}
        unavailable={last === 0}
        onClick={() => playback.play(!playback.playing)}
      />
      <IconButton
        icon="forward"
        label={t("playback.oneMoveOn")}
        unavailable={playback.atEnd}
        onClick={() => goTo(stop + 1)}
      />
      <IconButton icon="last" label={t("playback.toEnd")} unavailable={playback.atEnd} onClick={() => goTo(last)} />
    </div>
  );
}
