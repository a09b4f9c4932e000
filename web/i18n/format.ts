// Words that several pages share: clocks, tables and results.

import type { Clock, Table } from "../api/shapes";
import { gameNamed } from "../games";
import { counted, language, listed, phrasebook } from ".";

export const words = phrasebook({
  noClock: ["No clock", "Без часов"],
  perMove: [(seconds: number) => `${seconds}\u00a0s a move`, (seconds: number) => `${seconds}\u00a0с на ход`],
  minutes: ["min", "мин"],
  players: [(n: number) => counted(n, "player", "players"), (n: number) => counted(n, "игрок", "игрока", "игроков")],
  rated: ["Rated", "На рейтинг"],
  reconnecting: ["Connection lost. Reconnecting…", "Связь потеряна. Подключаемся…"],
  private: ["Private", "По ссылке"],
  behind: [(s: number) => `Spectators ${s} s behind`, (s: number) => `Задержка для зрителей ${s} с`],
  rules: ["Rules", "Правила"],
  cancel: ["Cancel", "Отмена"],
  lobby: ["To the lobby", "В зал"],
  loading: ["Loading…", "Загрузка…"],
  you: ["you", "вы"],
  freeSeat: ["Free seat", "Свободно"],
  place: [(n: number) => `${n}${["st", "nd", "rd"][n - 1] ?? "th"} place`, (n: number) => `${n}-е место`],
  draw: ["Draw", "Ничья"],
  won: ["Won", "Победа"],
  lost: ["Lost", "Поражение"],
  annulled: ["No result", "Без результата"],
  youWin: ["You win!", "Вы победили!"],
  wins: [(name: string) => `${name} wins`, (name: string) => `Побеждает ${name}`],
  share: [(names: string) => `${names} share first place`, (names: string) => `Первое место делят ${names}`],
  time: ["On time", "По времени"],
  resignation: ["By resignation", "Партия сдана"],
  forfeit: ["By forfeit", "Из-за неявки"],
  ruling: ["By the arbiter's ruling", "По решению арбитра"],
});

export function clockName(clock: Clock | null): string {
  if (!clock) return words.noClock;
  if ("per_move" in clock) return words.perMove(clock.per_move);
  const minutes = (clock.initial / 60).toLocaleString(language(), { maximumFractionDigits: 2 });
  return clock.increment ? `${minutes}+${clock.increment}` : `${minutes}\u00a0${words.minutes}`;
}

export const titleOf = (game: string): string => gameNamed(game)?.title() ?? game;

export function settingsSummary(table: Table): string {
  const game = gameNamed(table.game);
  const modes = game?.modes() ?? [];
  return [
    (modes.find((mode) => mode.id === table.options.mode) ?? modes[0])?.name,
    game?.seats.length !== 1 && words.players(table.players.length),
    clockName(table.clock),
    table.rated && words.rated,
    table.private && words.private,
    table.spectator_delay > 0 && words.behind(table.spectator_delay),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function resultText(places: number[] | null, names: string[], you: number | null): string {
  if (!places) return words.annulled;
  const winners = names.filter((_, seat) => places[seat] === 1);
  if (winners.length === names.length) return words.draw;
  if (winners.length > 1) return words.share(listed(winners));
  return you !== null && places[you] === 1 ? words.youWin : words.wins(winners[0] ?? "");
}

export function reasonOf(reason: string | null): string {
  return reason === "time" || reason === "resignation" || reason === "forfeit" || reason === "ruling"
    ? words[reason]
    : "";
}

export const dateOf = (ms: number, withTime = true): string =>
  new Date(ms).toLocaleString(language(), { dateStyle: "medium", ...(withTime && { timeStyle: "short" }) });
