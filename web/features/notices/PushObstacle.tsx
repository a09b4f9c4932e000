import { me, site } from "../../api";
import { t } from "../../i18n";
import { path } from "../../router";
import type { obstacle } from "./push";

/** Why this browser gets no pushes, and what to do about it. */
export function PushObstacle({ why }: { why: NonNullable<ReturnType<typeof obstacle>> }) {
  const [guest, here, { signups_open }] = [!me.use()?.username, path.use(), site.use()];
  return (
    <p>
      {t(`push.obstacle.${why}`)}
      {why === "install" && ` ${t(guest ? "push.installAsGuest" : "push.installSignIn")} `}
      {why === "install" && guest && here !== "/account" && (
        <a href={`/account?then=${here}`}>{t(signups_open ? "account.createAccount" : "common.signIn")}</a>
      )}
    </p>
  );
}
