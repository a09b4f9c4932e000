// The board's own phrases.

import { counted, listed, phrasebook } from "../../i18n";
import type { Piece } from "./view";

export const say = phrasebook({
  title: ["boop.", "Пуньк!"],
  tagline: [
    "Nudge kittens around a quilt, raise them into cats, and line up three.",
    "Толкайте котят на одеяле, растите из них котов и соберите троих в ряд.",
  ],
  whoPetted: ["Who last petted a cat?", "Кто последним гладил кошку?"],

  kinds: [
    { kitten: "kitten", cat: "cat" },
    { kitten: "котёнок", cat: "кот" },
  ],
  colour: [(seat: number): string => (seat ? "grey" : "orange"), (seat: number) => (seat ? "серый" : "рыжий")],
  on: [(who: string, square: string) => `${who} on ${square}`, (who: string, square: string) => `${who} на ${square}`],

  bed: ["The bed", "Кровать"],
  empty: ["empty", "пусто"],
  lastMove: ["last move", "последний ход"],
  winning: ["winning cat", "победитель"],
  canGraduate: ["can graduate", "может вырасти"],
  picked: ["picked", "выбран"],

  pool: [
    (seat: number, name: string) => `${seat ? "Grey" : "Orange"} pool: ${name}`,
    (seat: number, name: string) => `Корзинка ${seat ? "серых" : "рыжих"}: ${name}`,
  ],
  labels: [
    { kitten: "kittens", cat: "cats", reserve: "to earn" },
    { kitten: "котята", cat: "коты", reserve: "в запасе" },
  ],
  counts: [
    {
      kitten: (count: number) => counted(count, "kitten", "kittens"),
      cat: (count: number) => counted(count, "cat", "cats"),
      reserve: (count: number) => `${counted(count, "cat", "cats")} still to earn`,
    },
    {
      kitten: (count: number) => counted(count, "котёнок", "котёнка", "котят"),
      cat: (count: number) => counted(count, "кот", "кота", "котов"),
      reserve: (count: number) => `${counted(count, "кот", "кота", "котов")} в запасе`,
    },
  ],

  put: [
    { kitten: "Put a kitten on the bed", cat: "Put a cat on the bed" },
    { kitten: "Посадите котёнка на кровать", cat: "Посадите кота на кровать" },
  ],
  orSwap: [
    { kitten: "or take a kitten from your pool", cat: "or take a cat from your pool" },
    { kitten: "или возьмите из корзинки котёнка", cat: "или возьмите из корзинки кота" },
  ],
  tapAgain: [(square: string) => `Tap ${square} again to play`, (square: string) => `Ещё касание — и ход на ${square}`],
  ifPlayed: ["If you play here:", "При ходе сюда:"],
  noAnswer: ["The server did not answer. Try again.", "Сервер не ответил. Попробуйте ещё раз."],

  whoGraduates: ["Who graduates?", "Кто вырастет?"],
  pickOne: ["Pick one of your pieces.", "Выберите свою фигуру."],
  pickLine: ["Pick a piece marked in gold.", "Выберите подсвеченную фигуру."],
  pickAnother: ["Pick another in the same line.", "Выберите ещё одну в том же ряду."],
  aloneOrLine: [
    (square: string) => `Pick ${square} again for it alone, or another in its line.`,
    (square: string) => `Нажмите ${square} ещё раз или добавьте другую из ряда.`,
  ],
  toGraduate: [
    (squares: string[]) => `Graduate ${listed(squares)}?`,
    (squares: string[]) => `Вырастить ${listed(squares)}?`,
  ],
  tapToConfirm: ["Tap again to confirm.", "Коснитесь ещё раз."],
  cancel: ["Cancel", "Отмена"],
});

export const pieceName = ({ seat, piece }: Piece): string => `${say.colour(seat)} ${say.kinds[piece]}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
