import { counted, listed, phrasebook } from "../../i18n";
import { legsOf, type Part } from "./view";

export const words = phrasebook({
  title: ["Bug Race", "Гонки жуков"],
  tagline: [
    "Six legs, a few cards, and no tripping over yourself.",
    "Шесть лапок, пара карт — главное, не запутаться.",
  ],
  family: ["Family", "Семейный"],
  expert: ["Expert", "Для знатоков"],

  yourBug: ["Your bug", "Ваш жук"],
  scenery: ["Scenery", "Место гонки"],
  ladybird: ["Ladybird", "Божья коровка"],
  stag: ["Stag beetle", "Жук-олень"],
  bee: ["Bee", "Пчела"],
  ant: ["Ant", "Муравей"],
  robot: [(bug: string) => `Robot ${bug.toLowerCase()}`, (bug: string) => `${bug} (робот)`],
  glade: ["Glade", "Полянка"],
  station: ["Space station", "Космическая станция"],

  sides: ["LR", "ЛП"],
  B: ["body", "тело"],
  L1: ["left front", "левая передняя"],
  L2: ["left middle", "левая средняя"],
  L3: ["left hind", "левая задняя"],
  R1: ["right front", "правая передняя"],
  R2: ["right middle", "правая средняя"],
  R3: ["right hind", "правая задняя"],
  body: ["Body", "Тело"],
  pose: [
    (body: number, left: string, right: string) =>
      `Body on sections ${body} to ${body + 2}; left legs on ${left}; right legs on ${right}.`,
    (body: number, left: string, right: string) =>
      `Тело на клетках с ${body} по ${body + 2}; левые лапки: ${left}; правые лапки: ${right}.`,
  ],

  round: [(round: number) => `Round ${round}`, (round: number) => `Раунд ${round}`],
  racers: ["Racers", "Участники"],
  shuffle: ["Shuffling the cards", "Тасуем карты"],
  draft: ["Choosing cards", "Выбор карт"],
  run: ["Planning runs", "Подготовка к забегу"],
  over: ["The race is over", "Гонка окончена"],
  keepOne: ["Keep one card", "Оставьте себе карту"],
  planRun: ["Plan your run", "Спланируйте забег"],
  waiting: ["Waiting for the others", "Ждём остальных"],

  choosing: ["choosing", "выбирает"],
  chosen: ["has chosen", "выбор сделан"],
  finished: ["finished", "финиш"],
  retired: ["retired", "вне гонки"],
  toGo: [
    (sections: number) => `${counted(sections, "section", "sections")} to go`,
    (sections: number) => `до финиша ${counted(sections, "клетка", "клетки", "клеток")}`,
  ],

  pack: ["Pack", "На выбор"],
  hand: ["Hand", "В руке"],
  plan: ["Planned", "План"],
  lastRun: ["Last run", "Прошлый забег"],
  keep: [(card: string) => `Keep ${card}`, (card: string) => `Оставить карту: ${card}`],
  passTo: ["The rest goes to", "Остальное получит"],
  left: ["Packs pass to the left.", "Карты передаются влево."],
  right: ["Packs pass to the right.", "Карты передаются вправо."],
  swap: ["Packs are swapped.", "Игроки меняются картами."],

  go: ["Run!", "Бежать!"],
  byStep: ["Step by step", "По шагам"],
  byOrder: ["Order cards", "Порядок карт"],
  order: ["Order of play", "Порядок карт"],
  reorder: ["Press a card to play it sooner.", "Нажмите на карту, чтобы сыграть её раньше."],
  sooner: [
    (place: number, card: string) => `Card ${place}: ${card}. Play it ${place > 1 ? "sooner" : "last"}`,
    (place: number, card: string) => `Карта ${place}: ${card}. Сыграть ${place > 1 ? "раньше" : "последней"}`,
  ],
  lost: [(legs: string) => `no step for ${legs}`, (legs: string) => `без шага: ${legs}`],
  outcome: [
    (taken: number, most: number, body: number) => `Leg steps: ${taken} of ${most}. Body: +${body}.`,
    (taken: number, most: number, body: number) => `Шаги лапок: ${taken} из ${most}. Тело: +${body}.`,
  ],
  overTheLine: ["Over the line!", "Это финиш!"],
  noPreview: ["The server is not answering. Try again in a moment.", "Сервер не отвечает. Попробуйте чуть позже."],
  play: [(card: string) => `Play ${card}`, (card: string) => `Сыграть карту: ${card}`],
  played: [(card: string) => `Played: ${card}`, (card: string) => `Сыграна карта: ${card}`],
  steps: ["Steps", "Шаги"],
  canStep: ["can step", "может шагнуть"],
  undo: ["Undo", "Отменить"],
  cardFirst: ["Choose a card to play first.", "Сначала выберите карту."],

  hintDraft: [
    "A card gives one step to each leg it shows. Front legs must lead, or the others have no room.",
    "Карта даёт по шагу каждой отмеченной лапке. Первыми идут передние, иначе остальным некуда ступить.",
  ],
  hintBalance: [
    "The body moves only when both hind legs keep up. Look for cards that help the legs left behind.",
    "Тело движется, только когда поспевают обе задние лапки. Ищите карты для отставших.",
  ],
  hintOrder: [
    "A crossed-out leg is blocked and loses its step. Another order may free it.",
    "Зачёркнутой лапке некуда ступить, и её шаг пропадёт. Другой порядок может помочь.",
  ],
  hintSteps: [
    "Choose a card, then step its legs. The body needs no card: step it whenever it lights up.",
    "Выберите карту и шагайте её лапками. Телу карта не нужна: двигайте его, как только оно подсветится.",
  ],

  stepCount: [
    (steps: number) => counted(steps, "step", "steps"),
    (steps: number) => counted(steps, "шаг", "шага", "шагов"),
  ],
  hasChosen: [(name: string) => `${name} has chosen.`, (name: string) => `${name}: выбор сделан.`],
  ran: [
    (name: string, steps: string, standing: string) => `${name} takes ${steps}: ${standing}.`,
    (name: string, steps: string, standing: string) => `${name} делает ${steps}: ${standing}.`,
  ],
});

/** `L1R2` with the reader's own letters for left and right. */
export const lettered = (legs: string): string => legs.replace(/[LR]/g, (side) => words.sides.charAt(+(side === "R")));

export const spoken = (parts: Part[]): string => listed(parts.map((part) => words[part]));

export const cardName = (card: string): string => spoken(legsOf(card));
