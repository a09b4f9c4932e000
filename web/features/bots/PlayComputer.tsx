// The house's players: a game against them, or one of them in a free seat.

import {
  me,
  type OpenedMatch,
  randomText,
  request,
  requestWithRetry,
  savedLook,
  sitDown,
  sleep,
  startSession,
} from "../../api";
import { Button, ErrorMessage, LEVELS, type Level, useAttempt } from "../../components";
import type { GameDescription } from "../../games";
import { t } from "../../i18n";
import { getPreference, setPreference } from "../../preferences";
import { navigate } from "../../router";
import { createStore } from "../../store";

const level = createStore<Level>(LEVELS.find((one) => one === getPreference("level")) ?? "easy");

const seatBot = (match: string, seat?: number) =>
  request("POST", `matches/${match}/bots`, { level: level.get(), seat });

export function PlayComputer({ game, mode }: { game: GameDescription; mode: string | undefined }) {
  async function play() {
    if (!me.get()) await startSession("guests", { name: t("common.guest") });
    const seats = Math.max(...game.seats);
    const table = { game: game.id, seats, options: { mode }, private: true, look: savedLook("table", game.id) };
    const { id } = await requestWithRetry<OpenedMatch>("POST", "matches", { ...table, key: randomText() });
    try {
      // The house sits first, so that the player's nonce has the last word on the shuffle.
      for (let seat = 1; seat < seats; seat++) await seatBot(id, seat);
      await sitDown(id, 0);
    } catch (error) {
      request("POST", `matches/${id}/abandon`).catch(() => {});
      throw error;
    }
    navigate(`/m/${id}`);
  }
  return <AtLevel label={t("bots.playComputer")} run={play} />;
}

export function AddBot({ match }: { match: string }) {
  // The button stays busy for a moment, or a double tap would fill two seats.
  return <AtLevel label={t("bots.addBot")} run={() => Promise.all([seatBot(match), sleep(500)])} />;
}

function AtLevel({ label, run }: { label: string; run(): Promise<unknown> }) {
  const { attempt, busy, error } = useAttempt();
  function choose(chosen: Level) {
    level.set(chosen);
    setPreference("level", chosen);
  }
  return (
    <>
      <div class="computer field">
        <Button label={label} aria-disabled={busy} onClick={() => attempt(run)} />
        <select
          aria-label={t("bots.chooseLevel")}
          value={level.use()}
          onChange={(e) => choose(e.currentTarget.value as Level)}
        >
          {LEVELS.map((one) => (
            <option key={one} value={one}>
              {t(`bots.level.${one}`)}
            </option>
          ))}
        </select>
      </div>
      <ErrorMessage error={error} />
    </>
  );
}
