// The choices that quick pairing and a new table share.

import { type Clock, isSlow, SLOW_CLOCKS } from "../../api";
import { RadioGroup, Select } from "../../components";
import { type GameDescription, gameNamed, installedGames, isDuel, MANY_GAMES } from "../../games";
import { t } from "../../i18n";
import { formatDuration } from "../../i18n/durations";
import { clockName } from "../../i18n/format";

export interface TableSettings {
  mode: string | undefined;
  clock: Clock | null;
}

export const defaultTableSettings = (game: GameDescription): TableSettings => ({
  mode: game.modes()[0]?.id,
  clock: game.clocks[0] ?? null,
});

export function TableSettingsFields(props: {
  game: GameDescription;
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
          index && clock?.per_move ? formatDuration(clock.per_move) : clockName(clock),
        ])}
        value={settings.clock}
        onChange={(clock) => onChange({ ...settings, clock })}
      />
      {/* A queue needs its players to be here when it pairs them, so it offers no slow clock. */}
      {!quick && (
        <SlowClocks game={game} value={settings.clock} onChange={(clock) => onChange({ ...settings, clock })} />
      )}
      {!settings.clock && <p class="faint">{t("lobby.idleGames")}</p>}
    </>
  );
}

/** It goes under the live clocks. Only one of the two groups has a choice made. */
export function SlowClocks(props: { game: GameDescription; value: Clock | null; onChange(clock: Clock): void }) {
  const chosen = isSlow(props.value) ? (props.value?.per_move ?? 0) : 0;
  const times = new Set([...SLOW_CLOCKS.map((clock) => clock.per_move ?? 0), chosen].filter(Boolean));
  return (
    <>
      <RadioGroup
        label={t("lobby.slowClock")}
        options={[...times].map((seconds) => [seconds, formatDuration(seconds)])}
        value={chosen}
        onChange={(per_move) => props.onChange({ per_move })}
      />
      {chosen > 0 && <p class="faint">{t(isDuel(props.game) ? "lobby.slowNote" : "lobby.slowTableNote")}</p>}
    </>
  );
}

export function GameChoice(props: { value: GameDescription; onChange(game: GameDescription): void }) {
  const games = installedGames();
  const Choice = games.length < MANY_GAMES ? RadioGroup : Select;
  return (
    <Choice
      label={t("settings.label.game")}
      options={games.map((game) => [game.id, game.title()])}
      value={props.value.id}
      onChange={(id) => props.onChange(gameNamed(id) ?? props.value)}
    />
  );
}

/** Draws nothing for a game that has only one way to be played. */
export function ModeChoice(props: {
  game: GameDescription;
  quiet?: boolean;
  value: string;
  onChange(mode: string): void;
}) {
  const options = props.game.modes().map(({ id, name }): [string, string] => [id, name]);
  return options.length > 1 && <RadioGroup {...props} label={t("settings.label.options")} options={options} />;
}
