import type { LayoutCard, LayoutCards } from "../../../api";
import { t } from "../../../i18n";
import { Mark } from "../Mark";
import { Item } from "./Item";
import { keyed, type PartProps, spoken } from "./parts";

const keyedCards = ({ cards }: LayoutCards) => keyed(cards, (card) => `${card.seat}/${card.label}`);

export function Cards({ part, before = part, names, text, turn }: PartProps<LayoutCards>) {
  const [cards, earlier] = [[...keyedCards(part)], keyedCards(before)];

  function draw([key, card]: [string, LayoutCard]) {
    const label = text(card.label);
    const face = card.face_down ? t("plain.faceDown") : spoken(label, card.colour && t(`plain.colour.${card.colour}`));
    const count = part.stacked && t("plain.cardCount", { count: cards.length });
    const size = [...label].length > 3 ? "wordy" : "";
    return (
      <li key={key}>
        <Item
          item={card}
          name={spoken(face, names[card.seat ?? -1], count)}
          changed={!earlier.has(key)}
          turn={turn}
          look={`plain-card ${card.face_down ? "face-down" : size} ${card.colour ?? ""}`}
        >
          <bdi>{label}</bdi>
          {typeof card.seat === "number" && <Mark seat={card.seat} />}
          {part.stacked && <small>{cards.length}</small>}
        </Item>
      </li>
    );
  }

  // Backs say no more than how many they are, so they may overlap.
  const backs = part.cards.every((card) => card.face_down && !card.click && typeof card.seat !== "number");
  return (
    <ul class={`plain-cards ${part.stacked && cards.length > 1 ? "stacked" : backs ? "fanned" : ""}`}>
      {(part.stacked ? cards.slice(-1) : cards).map(draw)}
      {!cards.length && (
        <li>
          <span class="plain-card absent" role="img" aria-label={t("plain.cardCount", { count: 0 })} />
        </li>
      )}
    </ul>
  );
}
