// Why the rules said no, by `reason`.

import type { Problem } from "../../api/shapes";
import { counted, phrasebook } from "../../i18n";

type Reasons = Record<string, (params: Record<string, string>) => string>;

const either = (choices = "") => choices.replaceAll(" ", ", ");
const side = (colour?: string) => (colour === "grey" ? "Grey" : "Orange");
const ofSide = (colour?: string) => (colour === "grey" ? "серых" : "рыжих");

const english: Reasons = {
  unreadable_move: ({ text }) => `“${text}” is not a move. Write k or c and a square, as in kc3.`,
  unreadable_position: ({ text }) => `“${text}” is not a position.`,
  not_your_turn: ({ colour }) => `It is ${colour}’s turn.`,
  square_taken: ({ square }) => `Someone is already sitting on ${square}.`,
  not_in_pool: ({ piece }) => `You have no ${piece} in your pool.`,
  choose_graduation: ({ choices }) => `Choose who graduates: ${either(choices)}.`,
  wrong_graduation: ({ choices }) => `Those pieces cannot graduate. You can play ${either(choices)}.`,
  no_graduation: () => "Nobody graduates after that move.",
  piece_count: ({ colour, count }) => `${side(colour)} has ${counted(Number(count), "piece", "pieces")}, not eight.`,
  empty_pool: ({ colour }) => `${side(colour)} needs at least one piece in the pool.`,
  already_won: ({ colour }) => `${side(colour)} has already won in that position.`,
};

const russian: Reasons = {
  unreadable_move: ({ text }) => `«${text}» — не ход. Напишите k или c и клетку, например kc3.`,
  unreadable_position: ({ text }) => `«${text}» — не позиция.`,
  not_your_turn: ({ colour }) => `Сейчас ход ${ofSide(colour)}.`,
  square_taken: ({ square }) => `На ${square} уже кто-то сидит.`,
  not_in_pool: ({ piece }) => `В вашей корзинке нет ${piece === "cat" ? "котов" : "котят"}.`,
  choose_graduation: ({ choices }) => `Выберите, кто вырастет: ${either(choices)}.`,
  wrong_graduation: ({ choices }) => `Эти фигуры вырасти не могут. Можно сыграть ${either(choices)}.`,
  no_graduation: () => "После этого хода никто не вырастает.",
  piece_count: ({ colour, count }) =>
    `У ${ofSide(colour)} ${counted(Number(count), "фигура", "фигуры", "фигур")}, а должно быть восемь.`,
  empty_pool: ({ colour }) => `В корзинке ${ofSide(colour)} должна быть хотя бы одна фигура.`,
  already_won: ({ colour }) => `В этой позиции у ${ofSide(colour)} уже победа.`,
};

const say = phrasebook({ reasons: [english, russian] });

export const explain = ({ reason, params }: Problem): string | null => say.reasons[reason]?.(params) ?? null;
