import { me } from "./api";
import { Button, Icon, IconButton } from "./components";
import { QueueBadge } from "./features/disputes/QueueBadge";
import { queue } from "./features/disputes/queue";
import { nextLanguage, switchLanguage, t } from "./i18n";
import { muted, switchSound } from "./sound";
import { switchTheme, theme } from "./theme";

export function Header() {
  const [player, silent, dark] = [me.use(), muted.use(), theme.use() === "dark"];
  const casesWait = queue.use().length > 0 && player?.username;
  const other = nextLanguage();
  return (
    <header class={casesWait ? "site-header cases-waiting" : "site-header"}>
      <a class="skip button" href="#main">
        {t("header.skipToContent")}
      </a>
      <a class="brand" href="/">
        <img src="/icon.svg" alt="" width="28" height="28" />
        <span>fairtable</span>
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
        <Button
          label={other.code.toUpperCase()}
          tone="quiet"
          id="language"
          lang={other.code}
          aria-label={other.switchLabel}
          onClick={() => switchLanguage(other)}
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
        <a class="button quiet me" href={player ? `/p/${player.id}` : "/account"}>
          <Icon name="person" />
          <bdi class="one-line">{player ? player.name : t("common.signIn")}</bdi>
        </a>
      </nav>
    </header>
  );
}
