// What every page about disputes calls things.

import { language, listed, phrasebook } from "../../i18n";
import { words as common, resultText } from "../../i18n/format";
import type { ListedCase, Proposal } from "./shapes";

export const grounds = phrasebook({
  clock: ["The clock", "Часы"],
  deck: ["The deck", "Колода"],
  result: ["The result", "Результат"],
  conduct: ["Conduct", "Поведение"],
  other: ["Something else", "Другое"],
});

export const statuses = phrasebook({
  open: ["Waiting for a ruling", "Ждёт решения"],
  ruled: ["Ruled", "Решение принято"],
  appealed: ["On appeal", "На апелляции"],
  closed: ["Closed", "Закрыто"],
  stopped: ["Clocks stopped", "Часы стоят"],
});

export const outcomes = phrasebook({
  dismiss: ["The claim is dismissed", "Жалоба отклонена"],
  resume: ["Play goes on", "Игра продолжается"],
  add_time: ["Time is added", "Добавлено время"],
  result: ["The result is set", "Назначен результат"],
  annul: ["The game is annulled", "Партия аннулирована"],
  replay: ["The game is to be played again", "Назначена переигровка"],
});

export const unstopped = phrasebook({
  limit: [
    "The clocks were not stopped: a player may stop them once in a game and three times in a tournament.",
    "Часы не остановлены: игрок может остановить их один раз за партию и три раза за турнир.",
  ],
  no_arbiter: [
    "The clocks were not stopped: this tournament has no official who may hear the case.",
    "Часы не остановлены: в этом турнире нет судьи, который вправе рассмотреть дело.",
  ],
});

export const terms = phrasebook({
  cases: ["Disputes", "Споры"],
  absent: ["Absent player", "Неявившийся игрок"],
  upheld: ["The appeal is dismissed, and the ruling stands", "Апелляция отклонена, решение остаётся в силе"],
  toReplay: ["To the new game", "К новой партии"],
  replay: ["The games that followed from it are played again.", "Зависевшие от неё партии переигрываются."],
  stand: ["The games that followed from it stand.", "Зависевшие от неё партии остаются в силе."],
});

export const namesOf = (dispute: ListedCase): string[] => dispute.players.map((player) => player?.name || terms.absent);

export const secondsOf = (ms: number): string =>
  (ms / 1000).toLocaleString(language(), { style: "unit", unit: "second", maximumFractionDigits: 2 });

export const timeOf = (ms: number): string =>
  new Date(ms).toLocaleTimeString(language(), {
    hourCycle: "h23",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 3,
  });

/** A ruling in one line. On appeal, to dismiss is to uphold. */
export function rulingSummary({ kind, places, seats, seconds }: Proposal, names: string[], onAppeal: boolean): string {
  if (kind === "dismiss" && onAppeal) return terms.upheld;
  if (kind === "add_time" && seats && seconds) {
    return `${outcomes.add_time}: ${listed(seats.map((seat) => names[seat] ?? ""))}, +${secondsOf(seconds * 1000)}`;
  }
  if (kind !== "result" || !places) return outcomes[kind];
  const order = [...new Set(places)]
    .sort()
    .map((place) => `${common.place(place)} — ${listed(names.filter((_, seat) => places[seat] === place))}`);
  return `${outcomes.result}: ${places.length > 2 ? order.join("; ") : resultText(places, names, null)}`;
}
