// Effects put into words. The Russian is in the present tense, which has no gender.

import { counted, listed, phrasebook } from "../../i18n";
import { capital, pieceName } from "./format";
import { type Effect, type Kind, ofType } from "./view";

const say = phrasebook({
  placed: [
    (name: string, kind: Kind, square: string) => `${name} puts a ${kind} on ${square}.`,
    (name: string, kind: Kind, square: string) => `${name} сажает ${kind === "cat" ? "кота" : "котёнка"} на ${square}.`,
  ],
  booped: [
    (who: string, from: string, to: string) => `The ${who} on ${from} is booped to ${to}.`,
    (who: string, from: string, to: string) => `${capital(who)} отлетает с ${from} на ${to}.`,
  ],
  fell: [
    (who: string, from: string) => `The ${who} on ${from} falls off the bed.`,
    (who: string, from: string) => `${capital(who)} с ${from} падает с кровати.`,
  ],
  graduated: [
    (squares: string[]) =>
      squares.length > 1 ? `The pieces on ${listed(squares)} graduate.` : `The piece on ${squares[0]} graduates.`,
    (squares: string[]) =>
      squares.length > 1 ? `Фигуры на ${listed(squares)} вырастают.` : `Фигура на ${squares[0]} вырастает.`,
  ],
  won: [
    { line: "Three cats in a row!", eight: "Eight cats on the bed!" },
    { line: "Три кота в ряд!", eight: "Восемь котов на кровати!" },
  ],
  choice: ["You will choose who graduates.", "Вы выберете, кто вырастет."],
  still: ["Boops nobody", "Никого не сдвигает"],

  slides: [
    (count: number) => `boops ${counted(count, "piece", "pieces")}`,
    (count: number) => `сдвигает ${counted(count, "фигуру", "фигуры", "фигур")}`,
  ],
  falls: [
    (count: number) => counted(count, "falls off", "fall off"),
    (count: number) => counted(count, "падает", "падают"),
  ],
  graduates: [
    (count: number) => counted(count, "graduates", "graduate"),
    (count: number) => counted(count, "вырастает", "вырастают"),
  ],
  chooses: ["you choose who graduates", "вам выбирать, кто вырастет"],
});

function sentence(effect: Effect): string {
  switch (effect.type) {
    case "booped":
      return say.booped(pieceName(effect), effect.from, effect.to);
    case "fell":
      return say.fell(pieceName(effect), effect.from);
    case "graduated":
      return say.graduated(effect.squares);
    case "won":
      return say.won[effect.by];
    case "choose_graduation":
      return say.choice;
    default:
      return "";
  }
}

const sentences = (effects: Effect[]): string[] => effects.map(sentence).filter(Boolean);

/** All that follows from a placement. */
export const consequences = (effects: Effect[]): string => sentences(effects).join(" ") || `${say.still}.`;

export function narrate(effects: Effect[], names: string[]): string {
  const opening = ofType(effects, "placed").map(({ seat, piece, square }) =>
    say.placed(names[seat] ?? "", piece, square),
  );
  return [...opening, ...sentences(effects)].join(" ");
}

/** The same in a few words. */
export function summary(effects: Effect[]): string {
  const [won] = ofType(effects, "won");
  if (won) return say.won[won.by];
  const fallen = ofType(effects, "fell").length;
  const booped = ofType(effects, "booped").length + fallen;
  const parts = [
    booped > 0 && say.slides(booped),
    fallen > 0 && say.falls(fallen),
    ...ofType(effects, "graduated").map(({ squares }) => say.graduates(squares.length)),
    ...ofType(effects, "choose_graduation").map(() => say.chooses),
  ];
  return capital(parts.filter(Boolean).join(", ")) || say.still;
}
