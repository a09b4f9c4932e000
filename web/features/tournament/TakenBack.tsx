import type { Tournament } from "../../api";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { shownRound } from "./stages/progress";
import { isLive } from "./tournament";

/** Tells everyone what a director took back and why, until the next round is published. */
export function TakenBack({ tournament }: { tournament: Tournament }) {
  const taken = isLive(tournament) && tournament.taken_back;
  return (
    <div class={taken ? "hint taken-back unprinted" : "unseen"} role="status">
      {taken && (
        <p>
          <b>
            {taken.round
              ? t("mend.roundWasTakenBack", { number: shownRound(tournament, taken.round) })
              : t("mend.startWasTakenBack")}
          </b>{" "}
          <bdi>{taken.why}</bdi>{" "}
          <span class="faint">
            — <bdi>{taken.by.name}</bdi>, {dateOf(taken.at)}
          </span>
        </p>
      )}
    </div>
  );
}
