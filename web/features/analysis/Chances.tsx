import type { Game } from "../../games";
import { t } from "../../i18n";
import { percent, wholeShares } from "./format";
import "./analysis.css";

export interface Sides {
  game: Game;
  names: string[];
  looks: (string | null)[];
}

/** One bar in seat order. Each share is also given as a figure, beside its seat's mark. */
export function Chances({ game, names, looks, chances }: Sides & { chances: number[] | null | undefined }) {
  const shares = chances && wholeShares(chances);
  return (
    <div class="chances">
      <div class="chances-bar" aria-hidden="true">
        {chances?.map((share, seat) => (
          <span key={seat} style={{ background: game.seatColour(seat, looks[seat]), flexGrow: share * 100 }} />
        ))}
      </div>
      <ul aria-label={t("analysis.chancesOfWinning")} title={t("analysis.chancesOfWinning")}>
        {names.map((name, seat) => (
          <li key={seat}>
            <game.Mark seat={seat} look={looks[seat]} />
            <span class="unseen">{name}: </span>
            {shares ? percent(shares[seat] ?? 0) : "–"}
          </li>
        ))}
      </ul>
    </div>
  );
}
