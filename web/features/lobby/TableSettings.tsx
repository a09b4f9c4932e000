// The choices that quick pairing and a new table share.

import type { Clock } from "../../api";
import { RadioGroup } from "../../components";
import type { Game } from "../../games/game";
import { t } from "../../i18n";
import { clockName } from "../../i18n/format";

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
          legend={t("settings.label.options")}
          quiet={quick}
          options={game.modes().map((mode) => [mode.id, mode.name])}
          value={settings.mode}
          onChange={(mode) => onChange({ ...settings, mode })}
        />
      )}
      <RadioGroup
        legend={t("settings.label.clock")}
        quiet={quick}
        options={clocks.map((clock, index) => [
          clock,
          index && clock?.per_move ? t("lobby.seconds", { count: clock.per_move }) : clockName(clock),
        ])}
        value={settings.clock}
        onChange={(clock) => onChange({ ...settings, clock })}
      />
    </>
  );
}
