import { me, site, siteName } from "./api";
import { Button, Icon, IconButton } from "./components";
import { QueueBadge } from "./features/disputes/QueueBadge";
import { queue } from "./features/disputes/queue";
import { Bell } from "./features/inbox/Bell";
import { followLanguage } from "./features/notices/push";
import { nextLanguage, switchLanguage, t } from "./i18n";
import { muted, switchSound } from "./sound";
import { switchTheme, theme } from "./theme";

export function Header() {
  const [player, silent, dark] = [me.use(), muted.use(), theme.use() === "dark"];
  const casesWait = queue.use().length > 0 && player?.username;
  const { name } = site.use();
  const other = nextLanguage();
  return (
    <header class={casesWait ? "site-header cases-waiting" : "site-header"} data-bell={Boolean(player)}>
      <a class="skip button" href="#main">
        {t("header.skipToContent")}
      </a>
      <a class={name ? "brand named" : "brand"} href="/">
        <img src="/icon.svg" alt="" width="28" height="28" />
        <span class="one-line" dir="auto">
          {siteName()}
        </span>
      </a>
      <nav aria-label={t("header.site")}>
        {player?.username && <QueueBadge key={player.id} reader={player} />}
        <a class="button quiet place" href="/t" title={t("common.tournaments")}>
          <Icon name="cup" />
          <span>{t("common.tournaments")}</span>
        </a>
        <a class="button quiet place" href="/ratings" title={t("common.ratings")}>
          <Icon name="chart" />
          <span>{t("common.ratings")}</span>
        </a>
        {player?.roles.includes("admin") && (
          <a class="button quiet to-admin" href="/admin" aria-label={t("site.admin")} title={t("site.admin")}>
            <Icon name="sliders" />
          </a>
        )}
        <Button
          label={other.code.toUpperCase()}
          tone="quiet"
          id="language"
          lang={other.code}
          aria-label={other.switchLabel}
          onClick={() => {
            switchLanguage(other);
            followLanguage(other.code);
          }}
        />
        <IconButton
          icon={silent ? "muted" : "sound"}
          label={t(silent ? "header.soundOn" : "header.soundOff")}
          onClick={switchSound}
        />
        <IconButton
          icon={dark ? "sun" : "moon"}
          label={t(dark ? "header.lightTheme" : "header.darkTheme")}
          onClick={switchTheme}
        />
        {player && <Bell key={player.id} />}
        <a class="button quiet me" href={player ? `/p/${player.id}` : "/account"}>
          <Icon name="person" />
          <bdi class="one-line">{player ? player.name : t("common.signIn")}</bdi>
        </a>
      </nav>
    </header>
  );
}
