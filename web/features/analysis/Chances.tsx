import { lookOf } from "../../games/bugrace/looks";
import type { Game } from "../../games/game";
import { t } from "../../i18n";
import { percent } from "./format";
import "./analysis.css";

export interface Sides {
  game: Game;
  names: string[];
  looks: (string | null)[];
}

/** A seat's share has the colour of its pieces. */
export const seatColourClass = (game: Game, seat: number, look?: string | null): string =>
  `share-${game.id === "boop" ? ["orange", "grey"][seat] : lookOf(seat, look).species}`;

/** One bar in seat order. Each share is also given as a figure, beside its seat's mark. */
export function Chances({ game, names, looks, chances }: Sides & { chances: number[] | null | undefined }) {
  return (
    <div class="chances">
      <div class="chances-bar" aria-hidden="true">
        {chances?.map((share, seat) => (
          <span key={seat} class={seatColourClass(game, seat, looks[seat])} style={{ flexGrow: share * 100 }} />
        ))}
      </div>
      <ul aria-label={t("analysis.chancesOfWinning")} title={t("analysis.chancesOfWinning")}>
        {names.map((name, seat) => (
          <li key={seat}>
            <game.Mark seat={seat} look={looks[seat]} />
            <span class="unseen">{name}: </span>
            {chances ? percent(chances[seat] ?? 0) : "–"}
          </li>
        ))}
      </ul>
    </div>
  );
}
