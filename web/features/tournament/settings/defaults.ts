// The terms of an event: their names, and what the server takes when one is left out.

import type { Game } from "../../../games/game";
import { phrasebook } from "../../../i18n";
import type { Format, Scoring, Terms } from "../shapes";

export const labels = phrasebook({
  name: ["Name of the tournament", "Название турнира"],
  game: ["Game", "Игра"],
  format: ["Format", "Система"],
  options: ["Mode", "Режим"],
  clock: ["Clock", "Контроль времени"],
  rounds: ["Rounds", "Число туров"],
  cycles: ["Games against each opponent", "Партий с каждым соперником"],
  best_of: ["Games in a tie, at most", "Партий в матче, не больше"],
  duration: ["Length", "Длительность"],
  starts_at: ["Start time", "Время начала"],
  entry: ["Who can enter", "Кто может участвовать"],
  open: ["Anyone", "Все желающие"],
  invite: ["Only those on my roster", "Только по списку"],
  check_in: ["Players must check in", "Участники должны отметиться"],
  late_entry: ["Latecomers may join", "Можно войти с опозданием"],
  byes: ["Byes that a player may ask for", "Пропусков тура по заявке"],
  pacing: ["Each round starts", "Каждый тур начинается"],
  automatic: ["By itself", "Автоматически"],
  manual: ["After a director's review", "После проверки директором"],
  rest: ["Break between games", "Перерыв между партиями"],
  seating: ["Time to sit down, or forfeit", "Время на явку"],
  scoring: ["Scoring", "Начисление очков"],
  spectator_delay: ["Delay for spectators", "Задержка для зрителей"],
  private: ["Unlisted: found only by its link", "Не показывать в списках: только по ссылке"],
  bots: ["Bot accounts may enter", "Могут участвовать боты"],
  commentary: ["Commentators see the hands of finished rounds", "Комментаторы видят карты сыгранных раундов"],
  forfeit_win: ["Win by forfeit", "Победа без игры"],
  bye: ["Bye", "Без пары"],
  requested_bye: ["Requested bye", "Пропуск по заявке"],
  no_show: ["No-show", "Неявка"],
  table: [(n: number) => `Places at a table of ${n}`, (n: number) => `Места за столом на ${n}`],
});

export const formats = phrasebook({
  swiss: [
    "Everyone plays every round, against those with a similar score.",
    "Все играют в каждом туре, с соперниками, набравшими столько же.",
  ],
  round_robin: ["Everyone meets everyone. Best for up to ten.", "Каждый играет с каждым. Удобно до десяти участников."],
  knockout: [
    "The winner of a duel, or the top two of a race, go through. If it ends level, the higher seed does.",
    "Дальше проходит победитель матча или двое лучших в забеге. При равенстве — тот, кто выше посеян.",
  ],
  double_knockout: [
    "It takes two lost ties to go out. If a tie ends level, the higher seed goes through.",
    "Выбывают после двух проигранных матчей. При равенстве проходит тот, кто выше посеян.",
  ],
  arena: [
    "Finish a game and get another, until the time is up.",
    "Закончили партию — получаете следующую, пока не выйдет время.",
  ],
});

export const isDuel = (game: Game): boolean => Math.max(...game.seats) === 2;

export const formatsOf = (game: Game): Format[] =>
  isDuel(game) ? ["swiss", "round_robin", "knockout", "double_knockout", "arena"] : ["swiss", "knockout", "arena"];

export const UNPLAYED = ["forfeit_win", "bye", "requested_bye", "no_show"] as const;

const DUELS: Scoring = { places: [[1, 0]], forfeit_win: 1, bye: 1, requested_bye: 0.5, no_show: 0 };
const RACES: Scoring = {
  places: [
    [5, 1],
    [5, 3, 1],
    [5, 3, 2, 1],
  ],
  forfeit_win: 5,
  bye: 3,
  requested_bye: 3,
  no_show: 0,
};

export const defaultSettings = (game: Game, format: Format = "swiss"): Terms => ({
  name: "",
  game: game.id,
  format,
  options: { mode: game.modes()[0]?.id },
  clock: game.clocks[0] ?? { per_move: 60 },
  rounds: 5,
  cycles: 1,
  best_of: 1,
  duration: 3600,
  starts_at: null,
  entry: "open",
  check_in: false,
  late_entry: true,
  byes: 1,
  pacing: "automatic",
  rest: format === "arena" ? 5 : 30,
  seating: 120,
  scoring: isDuel(game) ? DUELS : RACES,
  spectator_delay: 0,
  private: false,
  bots: false,
  commentary: false,
});
