import { me } from "../../api";
import { t } from "../../i18n";

/** Beside every form that signs in to an account. */
export function GuestGamesMove() {
  const player = me.use();
  return player && !player.username ? <p class="faint">{t("account.guestGamesStay")}</p> : null;
}
