// What every tournament page calls things.

import { gameNamed } from "../../games";
import { language, phrasebook } from "../../i18n";
import { clockName, words as common, dateOf, titleOf } from "../../i18n/format";
import type { Listed } from "./shapes";

export const names = phrasebook({
  tournaments: ["Tournaments", "Турниры"],
  create: ["New tournament", "Новый турнир"],
  swiss: ["Swiss", "Швейцарская система"],
  round_robin: ["Round robin", "Круговая система"],
  knockout: ["Knockout", "На выбывание"],
  double_knockout: ["Double knockout", "До двух поражений"],
  arena: ["Arena", "Арена"],
  entry: ["Not started", "Регистрация"],
  running: ["Under way", "Идёт"],
  finished: ["Awaiting sign-off", "Ждёт утверждения"],
  final: ["Finished", "Завершён"],
  cancelled: ["Cancelled", "Отменён"],
  invited: ["Link not opened", "Ссылка не открыта"],
  entered: ["Not checked in", "Нет отметки"],
  ready: ["Ready", "В строю"],
  withdrawn: ["Withdrawn", "Вне турнира"],
  disqualified: ["Disqualified", "Дисквалификация"],
  director: ["Director", "Директор"],
  arbiter: ["Arbiter", "Арбитр"],
  commentator: ["Commentator", "Комментатор"],
  broadcast: ["Broadcast", "Трансляция"],
  round: [(n: number) => `Round ${n}`, (n: number) => `Тур ${n}`],
  name: ["Name", "Имя"],
  rating: ["Rating", "Рейтинг"],
  points: ["Points", "Очки"],
  print: ["Print", "Печать"],
  close: ["Close", "Закрыть"],
  save: ["Save", "Сохранить"],
});

/** For a name that the server chose, and that a newer server may choose differently. */
export const phraseFor = <Book extends object>(book: Book, name: string): Book[keyof Book] | undefined =>
  Object.hasOwn(book, name) ? book[name as keyof Book] : undefined;

export const formatNumber = (value: number): string =>
  value.toLocaleString(language(), { maximumFractionDigits: 2, useGrouping: false });

/** Halves as on a wall chart: 2½. */
export const formatScore = (points: number): string =>
  points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : formatNumber(points);

export function formatDuration(seconds: number): string {
  const [unit, size] =
    seconds && seconds % 3600 === 0 ? ["hour", 3600] : seconds >= 60 ? ["minute", 60] : ["second", 1];
  return (seconds / size).toLocaleString(language(), { style: "unit", unit, maximumFractionDigits: 1 });
}

export const tournamentSummary = (tournament: Listed): string =>
  [
    titleOf(tournament.game),
    gameNamed(tournament.game)
      ?.modes()
      .find((mode) => mode.id === tournament.options.mode)?.name,
    names[tournament.format],
    clockName(tournament.clock),
    tournament.rated && common.rated,
    common.players(tournament.entrants),
    tournament.status === "entry" && tournament.starts_at && dateOf(tournament.starts_at),
  ]
    .filter(Boolean)
    .join(" · ");
