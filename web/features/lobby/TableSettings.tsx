// The choices that quick pairing and a new table share.

import type { Clock } from "../../api";
import { RadioGroup } from "../../components";
import { type Game, games } from "../../games";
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
      <ModeChoice
        game={game}
        quiet={quick}
        value={settings.mode ?? ""}
        onChange={(mode) => onChange({ ...settings, mode })}
      />
      <RadioGroup
        label={t("settings.label.clock")}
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

export function GameChoice(props: { value: Game; onChange(game: Game): void }) {
  return <RadioGroup label={t("settings.label.game")} options={games.map((game) => [game, game.title()])} {...props} />;
}

/** Draws nothing for a game that has only one way to be played. */
export function ModeChoice(props: { game: Game; quiet?: boolean; value: string; onChange(mode: string): void }) {
  const options = props.game.modes().map(({ id, name }): [string, string] => [id, name]);
  return options.length > 1 && <RadioGroup {...props} label={t("settings.label.options")} options={options} />;
}
