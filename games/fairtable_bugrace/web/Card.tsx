import { t } from "/kit.js";
import { INK } from "./art/Body";
import { sideOf } from "./art/Bug";
import { cardName, lettered, spoken } from "./format";
import { LEGS, type Leg, legsOf, type Stride, unusedLegs } from "./view";

interface Props {
  card: string;
  /** Legs that get no step. */
  lost?: Leg[];
  /** Legs that have had their step. */
  used?: string[];
}

/** A card's face. Its colour follows the number of legs. */
export function Card({ card, lost = [], used = [] }: Props) {
  return (
    <svg class={`race-art race-card race-card-${legsOf(card).length}`} viewBox="-45 -52 90 104" aria-hidden="true">
      <g stroke-linecap="round" stroke-linejoin="round" stroke={INK} fill="none">
        {LEGS.map((leg) => {
          const [side, row] = [sideOf(leg), Number(leg[1]) - 2];
          const [x, y] = [side * 29, row * 29 + 2];
          if (!card.includes(leg)) {
            return (
              <path
                key={leg}
                d={`M0 ${row * 10 + 4}L${side * 16} ${row * 15}l${side * 6} ${row * 6 + 2}`}
                class="race-idle"
              />
            );
          }
          const spent = lost.includes(leg) || used.includes(leg);
          return (
            <g key={leg}>
              <path d={`M0 ${row * 10 + 4}L${side * 15} ${row * 15} ${x} ${y}`} stroke-width={spent ? 1.5 : 4} />
              <circle cx={x} cy={y} r="11.5" fill={spent ? "#fff" : "var(--race-suit)"} stroke-width="1.5" />
              <text x={x} y={y + 4.3} font-size="12" stroke="none" fill={spent ? "#6b6370" : "#fff"}>
                {lettered(leg)}
              </text>
              {lost.includes(leg) && <path d={`M${x - 10} ${y + 10}l20-20`} stroke="#c4271a" stroke-width="3" />}
            </g>
          );
        })}
        <g stroke-width="1.8" fill="#fff">
          <path d="M-3-26q-1-9-7-11M3-26q1-9 7-11" fill="none" />
          <ellipse cy="8" rx="13.5" ry="18" stroke="none" />
          <ellipse cy="8" rx="13.5" ry="18" class="race-shell" />
          <path d="M0-8v34" stroke-width="1.2" />
          <path d="M-6.5 4h.1M6.5 4h.1M-6 15h.1M6 15h.1" stroke="#fff" stroke-width="5" />
          <circle cy="-16" r="10.5" />
          <path d="M-4-18h.1M4-18h.1" stroke-width="3.6" />
          <path d="M-3-12.5q3 3 6 0" stroke-width="1.2" />
        </g>
      </g>
    </svg>
  );
}

/** Names a card's button. It repeats the letters on the face, which is what someone using voice control will say. */
export function Caption({ card, says }: { card: string; says: string }) {
  return <span class="unseen">{`${says} (${legsOf(card).map(lettered).join(" ")})`}</span>;
}

export function strideName(stride: Stride): string {
  const lost = unusedLegs(stride);
  return cardName(stride.card) + (lost.length ? `; ${t("bugrace.lostSteps", { legs: spoken(lost) })}` : "");
}

/** Cards to look at, with gaps up to `size` for those yet to come. */
export function Cards({ label, cards, size = 0 }: { label: string; cards: (string | Stride)[]; size?: number }) {
  return (
    <ul class="race-cards" aria-label={label}>
      {cards.map((one, place) => (
        <li key={place}>
          {typeof one === "string" ? <Card card={one} /> : <Card card={one.card} lost={unusedLegs(one)} />}
          <span class="unseen">{typeof one === "string" ? cardName(one) : strideName(one)}</span>
        </li>
      ))}
      {Array.from({ length: size - cards.length }, (_, gap) => (
        <li key={`gap${gap}`} class="race-gap" aria-hidden="true" />
      ))}
    </ul>
  );
}
