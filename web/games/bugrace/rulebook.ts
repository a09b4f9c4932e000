import { phrasebook } from "../../i18n";

export const text = phrasebook({
  intro: [
    "Two to four bugs race from the corners of the table to the middle. Everyone plays at once: choose cards in secret, then use them to move your bug’s six legs. The first to get its whole body over the line wins.",
    "От двух до четырёх жуков бегут из углов стола к середине. Все играют одновременно: втайне выбирают карты, а потом переставляют по ним шесть лапок своего жука. Побеждает тот, чей жук первым целиком окажется за чертой.",
  ],
  walking: ["How a bug walks", "Как ходит жук"],
  anatomy: [
    "A bug has a body three sections long, and three legs on each side, numbered from the front: L1, L2, L3 on the left and R1, R2, R3 on the right. A step takes one leg, or the body, one section forward.",
    "Тело жука занимает три клетки. С каждой стороны у него по три лапки, считая от головы: Л1, Л2, Л3 слева и П1, П2, П3 справа. За один шаг лапка или тело продвигается на одну клетку.",
  ],
  atStart: ["At the start", "На старте"],
  legsStep: ["The legs step…", "Лапки шагают…"],
  bodyFollows: ["…and the body follows", "…а тело догоняет"],
  limits: [
    "Legs must not tangle: none may draw level with the leg in front of it. Nor may they come off: each stays within one section of the body’s ends.",
    "Лапки не должны путаться: нельзя вставать вровень с лапкой, идущей впереди. И не должны отрываться: каждая может опередить тело или отстать от него не больше чем на клетку.",
  ],
  tangle: ["L2 must wait for L1", "Л2 ждёт, пока шагнёт Л1"],
  reach: ["R1 must wait for the body", "П1 ждёт, пока подтянется тело"],
  drag: ["The body must wait for L3", "Тело ждёт, пока шагнёт Л3"],
  cards: ["The cards", "Карты"],
  cardsText: [
    "A card shows two, three or four legs, and gives each of them one step, in any order. A step that you do not take with its card is gone. The body needs no card: it may step whenever its legs allow.",
    "На карте отмечены две, три или четыре лапки, и каждая получает один шаг, в любом порядке. Шаг, не сделанный по своей карте, пропадает. Телу карта не нужна: оно шагает, когда позволяют лапки.",
  ],
  round: ["A round", "Раунд"],
  roundSteps: [
    [
      "Everyone is dealt a pack: two cards in the family game, four in the expert game.",
      "Keep one card and pass the rest on: to the left in odd rounds, to the right in even ones. Repeat until you are handed a single card, which is yours too.",
      "Plan a run with all your cards. Put them in order and let the table walk for you, or take each step yourself.",
      "When every plan is in, the bugs run together.",
    ],
    [
      "Каждый получает карты: две в семейной игре, четыре в игре для знатоков.",
      "Оставьте одну себе, а остальные передайте соседу: в нечётных раундах влево, в чётных вправо. Повторяйте, пока вам не передадут единственную карту: она тоже ваша.",
      "Спланируйте забег со всеми своими картами. Задайте их порядок, и жук зашагает сам, или сделайте каждый шаг вручную.",
      "Когда все готовы, жуки бегут одновременно.",
    ],
  ],
  winning: ["Winning", "Победа"],
  winningText: [
    "The race ends with the round in which a body gets entirely beyond the line. Bugs that finished come first; otherwise, the further the legs, the better the place.",
    "Гонка кончается в том раунде, когда чьё-то тело целиком оказалось за чертой. Финишировавшие жуки занимают первые места, а в остальном выше тот, чьи лапки ушли дальше.",
  ],
  notYet: ["Not yet", "Ещё нет"],
  home: ["Finished, even with a leg behind", "Финиш, хоть лапка и отстала"],
  rulings: ["Our rulings", "Наши уточнения"],
  rulingList: [
    [
      "The line comes after section 9, unless the table sets another length. A bug may walk on beyond it.",
      "The deck has 70 cards: every set of two or four legs once, and of three legs twice. When too few remain for a deal, the played cards are shuffled and put beneath them.",
      "Your pack, hand and plan are secret until the round’s runs are shown. A finished race’s replay shows them all.",
      "Legs are compared by adding up their six sections. A tie shares the place and skips the next: 1, 1, 3.",
      "After 60 rounds the race stops, and is ranked in the same way.",
      "The clock gives a time for each decision. If it runs out, the table chooses for you. The third time in a row, you are retired.",
      "Resigning retires you too. A retired bug stands still, but is dealt cards and keeps one from each pack, so the draft goes on as before.",
      "Retired bugs take the last places, the earliest to retire last of all. If only one bug is left, it wins at once.",
    ],
    [
      "Черта проходит после девятой клетки, если для стола не задана другая длина. За чертой можно идти дальше.",
      "В колоде 70 карт: каждое сочетание двух или четырёх лапок по разу, а трёх — по два. Когда карт не хватает на раздачу, сыгранные тасуют и кладут под колоду.",
      "Ваши карты и план скрыты, пока жуки не побегут. В повторе законченной гонки видно всё.",
      "Лапки сравнивают по сумме номеров их шести клеток. При равенстве место делится, а следующее пропускается: 1, 1, 3.",
      "После 60 раундов гонка останавливается, и места распределяются так же.",
      "Время даётся на каждое решение. Если оно вышло, выбор делается за вас. На третий раз подряд вы выбываете.",
      "Сдавшись, вы тоже выбываете. Выбывший жук стоит на месте, но получает карты и оставляет себе по одной, так что передача идёт как прежде.",
      "Выбывшие занимают последние места: чем раньше, тем ниже. Если остался один жук, он сразу побеждает.",
    ],
  ],
});
