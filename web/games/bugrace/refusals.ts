import type { Problem } from "../../api/shapes";
import { listed, phrasebook } from "../../i18n";
import { lettered } from "./format";

type Params = Record<"part" | "leg" | "card" | "cards" | "text" | "count" | "least" | "most", string>;
type Reason = readonly [(params: Params) => string, (params: Params) => string];

const book = {
  would_tangle: [
    (p) => `${p.part} would tangle with ${p.leg}. Step ${p.leg} first.`,
    (p) => `Лапка ${p.part} запутается с ${p.leg}. Сначала шагните ${p.leg}.`,
  ],
  would_detach: [
    (p) => `${p.part} cannot reach any further. Step the body first.`,
    (p) => `Лапка ${p.part} дальше не дотянется. Сначала подвиньте тело.`,
  ],
  body_would_detach: [
    (p) => `The body would leave ${p.leg} behind. Step ${p.leg} first.`,
    (p) => `Тело оторвётся от лапки ${p.leg}. Сначала шагните ${p.leg}.`,
  ],
  not_on_card: [(p) => `${p.part} is not on this card.`, (p) => `На этой карте нет лапки ${p.part}.`],
  already_used: [
    (p) => `${p.part} has had its step from this card.`,
    (p) => `Лапка ${p.part} по этой карте уже шагнула.`,
  ],
  cards_unplayed: [
    (p) => `A run uses every card. Still to play: ${p.cards}.`,
    (p) => `Нужно сыграть все карты. Ещё в руке: ${p.cards}.`,
  ],
  not_in_pack: [(p) => `${p.card} is not in your pack.`, (p) => `Карты ${p.card} нет среди предложенных.`],
  not_in_hand: [(p) => `${p.card} is not in your hand.`, (p) => `Карты ${p.card} нет у вас в руке.`],
  shuffling: [() => "The cards are being shuffled. Wait for the deal.", () => "Карты тасуются. Дождитесь раздачи."],
  already_chosen: [() => "You have chosen. Wait for the others.", () => "Выбор уже сделан. Дождитесь остальных."],
  retired: [() => "You have retired from this race.", () => "Вы выбыли из этой гонки."],
  must_keep: [() => "Keep a card first.", () => "Сначала оставьте себе карту."],
  must_run: [() => "The cards are all chosen. Plan your run.", () => "Все карты выбраны. Спланируйте забег."],
  unreadable_action: [(p) => `“${p.text}” is not an action.`, (p) => `«${p.text}» — непонятное действие.`],
  unreadable_card: [(p) => `“${p.text}” is not a card.`, (p) => `«${p.text}» — такой карты нет.`],
  unreadable_step: [(p) => `“${p.text}” is not a step.`, (p) => `«${p.text}» — такого шага нет.`],
  deck_size: [
    (p) => `The deck needs from ${p.least} to ${p.most} cards, and has ${p.count}.`,
    (p) => `Карт в колоде должно быть от ${p.least} до ${p.most}, а не ${p.count}.`,
  ],
  wrong_cards: [() => "These are not the cards that were to be shuffled.", () => "Перетасованы не те карты."],
} satisfies Record<string, Reason>;

const reasons = phrasebook<Record<string, Reason>>(book);

export function explain({ reason, params }: Pick<Problem, "reason" | "params">): string | null {
  if (!Object.hasOwn(book, reason)) return null;
  const { part = "", leg = "", card = "", cards = "" } = params;
  const named = {
    ...params,
    part: lettered(part),
    leg: lettered(leg),
    card: lettered(card),
    cards: listed(lettered(cards).split(" ")),
  };
  return reasons[reason]?.(named as Params) ?? null;
}
