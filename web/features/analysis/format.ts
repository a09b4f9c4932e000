import { Problem } from "../../api/shapes";
import type { Game } from "../../games/game";
import { counted, language, phrasebook } from "../../i18n";
import { explain } from "../../i18n/refusals";

export const words = phrasebook({
  chances: ["Chances of winning", "Шансы на победу"],
  analysis: ["Analysis", "Анализ"],
  working: ["The computer is going over the game…", "Компьютер разбирает партию…"],
  again: ["Try again", "Повторить"],
  graph: ["Graph of the chances of winning, move by move", "График шансов на победу по ходам"],
  remarks: ["Missed wins and blunders", "Упущенные победы и грубые ошибки"],
  flawless: ["No missed wins or blunders found.", "Упущенных побед и грубых ошибок не найдено."],
  missed_win: ["Missed win", "Упущена победа"],
  blunder: ["Blunder", "Грубая ошибка"],
  better: [(move: string) => `${move} was better`, (move: string) => `лучше ${move}`],
  explore: ["Analyse this position", "Анализировать позицию"],
  board: ["Analysis board", "Доска для анализа"],
  about: ["Play both sides, and try anything.", "Ходите за обе стороны и пробуйте что угодно."],
  sides: [
    ["Orange", "Grey"],
    ["Рыжие", "Серые"],
  ],
  toMove: [(side: string) => `${side} to move`, (side: string) => `${side} ходят`],
  won: [(side: string) => `${side} has won`, (side: string) => `${side} победили`],
  winsIn: [
    (side: string, moves: number) => `${side} can force a win in ${counted(moves, "move", "moves")}.`,
    (side: string, moves: number) => `${side} выигрывают за ${counted(moves, "ход", "хода", "ходов")}.`,
  ],
  showBest: ["Show the best move", "Показывать лучший ход"],
  playBest: [(move: string) => `Play the best move, ${move}`, (move: string) => `Сделать лучший ход: ${move}`],
  undo: ["Undo", "Отменить ход"],
  redo: ["Redo", "Вернуть ход"],
  line: ["Moves tried", "Сделанные ходы"],
  position: ["Position", "Позиция"],
  setUp: ["Set up", "Расставить"],
  afresh: ["Empty the bed", "Очистить кровать"],
  playing: [
    "Analysis is closed to you until your own game is over.",
    "Анализ недоступен, пока не закончится ваша партия.",
  ],
});

export const percent = (share: number): string => share.toLocaleString(language(), { style: "percent" });

export const explainAnalysisError = (error: unknown, game: Game): string =>
  error instanceof Problem && error.reason === "own_match" ? words.playing : explain(error, game);
