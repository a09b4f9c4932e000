// The house's players: a game against them, or one of them in a free seat.

import { ask, insist, randomText } from "../../api/request";
import { lookOf, sitDown } from "../../api/seats";
import { enter, me } from "../../api/session";
import { Refusal, useAttempt } from "../../components/forms";
import { LEVELS, type Level, levels } from "../../components/PlayerName";
import type { Game } from "../../games/game";
import { phrasebook } from "../../i18n";
import { recall, remember } from "../../preferences";
import { go } from "../../router";
import { shared } from "../../store";

const words = phrasebook({
  play: ["Play the computer", "Играть с компьютером"],
  add: ["Add a bot", "Посадить бота"],
  level: ["The computer's level", "Уровень компьютера"],
  guest: ["Guest", "Гость"],
});

const level = shared<Level>(LEVELS.find((one) => one === recall("level")) ?? "easy");

const seatBot = (match: string, seat?: number) => ask("POST", `matches/${match}/bots`, { level: level.get(), seat });

export function PlayComputer({ game, mode }: { game: Game; mode: string | undefined }) {
  async function play() {
    if (!me.get()) await enter("guests", { name: words.guest });
    const seats = Math.max(...game.seats);
    const table = { game: game.id, seats, options: { mode }, private: true, look: lookOf("table", game.id) };
    const { id } = await insist<{ id: string }>("POST", "matches", { ...table, key: randomText() });
    try {
      // The house sits first, so that the player's nonce has the last word on the shuffle.
      for (let seat = 1; seat < seats; seat++) await seatBot(id, seat);
      await sitDown(id, 0);
    } catch (error) {
      ask("POST", `matches/${id}/abandon`).catch(() => {});
      throw error;
    }
    go(`/m/${id}`);
  }
  return <AtLevel label={words.play} run={play} />;
}

export function AddBot({ match }: { match: string }) {
  return <AtLevel label={words.add} run={() => seatBot(match)} />;
}

function AtLevel({ label, run }: { label: string; run(): Promise<unknown> }) {
  const { attempt, busy, error } = useAttempt();
  function choose(chosen: Level) {
    level.set(chosen);
    remember("level", chosen);
  }
  return (
    <>
      <div class="computer field">
        <button type="button" class="button" aria-disabled={busy} onClick={() => attempt(run)}>
          {label}
        </button>
        <select aria-label={words.level} value={level.use()} onChange={(e) => choose(e.currentTarget.value as Level)}>
          {LEVELS.map((one) => (
            <option key={one} value={one}>
              {levels[one]}
            </option>
          ))}
        </select>
      </div>
      <Refusal error={error} />
    </>
  );
}
