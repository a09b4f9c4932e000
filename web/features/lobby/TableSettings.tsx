// The choices that quick pairing and a new table share.

import type { Clock } from "../../api/shapes";
import { Choice } from "../../components/forms";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { clockName } from "../../i18n/format";

const words = phrasebook({
  mode: ["Mode", "Режим"],
  clock: ["Clock", "Контроль времени"],
  seconds: [(n: number) => `${n}\u00a0s`, (n: number) => `${n}\u00a0с`],
});

export interface Wish {
  mode: string | undefined;
  clock: Clock | null;
}

export const usualWish = (game: Game): Wish => ({ mode: game.modes()[0]?.id, clock: game.clocks[0] ?? null });

export function WishChoices(props: { game: Game; wish: Wish; quick?: boolean; onChange(wish: Wish): void }) {
  const { game, wish, quick = false, onChange } = props;
  const clocks = quick ? game.clocks : [...game.clocks, null];
  return (
    <>
      {game.modes().length > 1 && (
        <Choice
          legend={words.mode}
          quiet={quick}
          options={game.modes().map((mode) => [mode.id, mode.name])}
          value={wish.mode}
          onChange={(mode) => onChange({ ...wish, mode })}
        />
      )}
      <Choice
        legend={words.clock}
        quiet={quick}
        options={clocks.map((clock, index) => [
          clock,
          index && clock && "per_move" in clock ? words.seconds(clock.per_move) : clockName(clock),
        ])}
        value={wish.clock}
        onChange={(clock) => onChange({ ...wish, clock })}
      />
    </>
  );
}
