// One lesson at a time, chosen by what the newcomer is looking at.

import { phrasebook } from "../../i18n";
import type { Pool } from "./notation";
import { type Effect, ofType } from "./view";

const say = phrasebook({
  lessons: [
    {
      boop: "A new piece boops all its neighbours one square away, yours too.",
      line: "Get three kittens in a row, straight or diagonally, and they graduate into cats.",
      blocked: "A piece with another right behind it cannot be booped, so pairs are sturdy.",
      fell: "Whoever falls off the bed goes back to its pool, ready to play again.",
      graduated: "Graduates leave the bed, and come back to the pool as cats.",
      cats: "Three cats in a row win. Cats boop anyone; kittens cannot boop cats.",
      eight: "With all eight of your pieces on the bed, one of your choice graduates.",
      choice: "Only one graduation a turn: you choose which.",
    },
    {
      boop: "Новая фигура отталкивает всех соседей на клетку, и ваших тоже. Пуньк!",
      line: "Соберите трёх котят в ряд, прямо или наискосок, и они вырастут в котов.",
      blocked: "Фигуру не сдвинуть, если прямо за ней стоит другая. Держитесь парами!",
      fell: "Кто упал с кровати, возвращается в корзинку и снова идёт в игру.",
      graduated: "Выросшие уходят с кровати и возвращаются в корзинку котами.",
      cats: "Три кота в ряд — победа. Кот сдвинет любого, а котёнок кота — нет.",
      eight: "Когда на кровати все восемь ваших фигур, одна на ваш выбор вырастает.",
      choice: "За ход вырастает один ряд или одна фигура. Выбор за вами.",
    },
  ],
});

interface Props {
  moves: number;
  pool: Pool;
  effects: Effect[];
  choosing: boolean;
}

function lessonFor({ moves, pool, effects, choosing }: Props): keyof typeof say.lessons {
  if (choosing) return "choice";
  if (ofType(effects, "graduated").length) return "graduated";
  if (pool.kitten + pool.cat === 1) return "eight";
  if (pool.cat) return "cats";
  if (ofType(effects, "fell").length) return "fell";
  if (moves < 4) return "boop";
  return moves % 12 < 8 ? "line" : "blocked";
}

export function Hint(props: Props) {
  const current = lessonFor(props);
  // All are laid out, one over another, so the box keeps the height of the longest.
  return (
    <p class="hint boop-hint">
      {Object.entries(say.lessons).map(([lesson, text]) => (
        <span key={lesson} class={lesson === current ? undefined : "boop-later"}>
          {text}
        </span>
      ))}
    </p>
  );
}
