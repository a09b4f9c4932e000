import type { Tournament } from "../../api";
import { t } from "../../i18n";
import { officiates } from "./tournament";

/** Says why play is not going on, through the host's fault, and that it costs nobody anything. */
export function HoldUp({ tournament }: { tournament: Tournament }) {
  const held = tournament.hold_up;
  return (
    <div class={held ? "hint hold-up unprinted" : "unseen"} role="status">
      {held && (
        <p>
          <b>{t(`holdUp.${held.reason}`)}</b> {t(held.tables ? "holdUp.tablesFollow" : "holdUp.timeGivenBack")}{" "}
          {officiates(tournament) && held.tables > 0 && `${t("holdUp.tables", { count: held.tables })} `}
          {officiates(tournament) && t("holdUp.tellOperator")}
        </p>
      )}
    </div>
  );
}
