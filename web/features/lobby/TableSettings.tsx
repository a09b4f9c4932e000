// The choices that quick pairing and a new table share.

import type { Clock } from "../../api/shapes";
import { RadioGroup } from "../../components/forms";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { clockName } from "../../i18n/format";

const words = phrasebook({
  mode: ["Mode", "Режим"],
  clock: ["Clock", "Контроль времени"],
  seconds: [(n: number) => `${n}\u00a0s`, (n: number) => `${n}\u00a0с`],
});

export interface TableSettings {
  mode: string | undefined;
  clock: Clock | null;
}

export const defaultTableSettings = (game: Game): TableSettings => ({
  mode: game.modes()[0]?.id,
  clock: game.clocks[0] ?? null,
});

export function TableSettingsFields(props: {
  game: Game;
  settings: TableSettings;
  quick?: boolean;
  onChange(settings: TableSettings): void;
}) {
  const { game, settings, quick = false, onChange } = props;
  const clocks = quick ? game.clocks : [...game.clocks, null];
  return (
    <>
      {game.modes().length > 1 && (
        <RadioGroup
          legend={words.mode}
          quiet={quick}
          options={game.modes().map((mode) => [mode.id, mode.name])}
          value={settings.mode}
          onChange={(mode) => onChange({ ...settings, mode })}
        />
      )}
      <RadioGroup
        legend={words.clock}
        quiet={quick}
        options={clocks.map((clock, index) => [
          clock,
          index && clock && "per_move" in clock ? words.seconds(clock.per_move) : clockName(clock),
        ])}
        value={settings.clock}
        onChange={(clock) => onChange({ ...settings, clock })}
      />
    </>
  );
}
