import { me, site } from "../../api";
import { t } from "../../i18n";
import { path } from "../../router";

/** A guest lives in one browser, and a slow game may outlast that. */
export function KeepYourGames() {
  const [player, at, { signups_open }] = [me.use(), path.use(), site.use()];
  if (!player || player.username) return null;
  return (
    <p class="faint">
      {t("account.slowGamesInThisBrowser")}{" "}
      <a href={`/account?then=${at}`}>{t(signups_open ? "account.createAccount" : "common.signIn")}</a>
    </p>
  );
}
