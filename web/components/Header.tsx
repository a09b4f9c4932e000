import { me } from "../api/session";
import { QueueBadge } from "../features/disputes/QueueBadge";
import { type Language, language, phrasebook } from "../i18n";
import { muted, switchSound } from "../sound";
import { switchTheme, theme } from "../theme";
import { Icon, IconButton } from "./Icon";

const words = phrasebook({
  skip: ["Skip to the content", "Перейти к содержимому"],
  site: ["Site", "Сайт"],
  tournaments: ["Tournaments", "Турниры"],
  ratings: ["Ratings", "Рейтинги"],
  signIn: ["Sign in", "Войти"],
  mute: ["Turn sound off", "Выключить звук"],
  unmute: ["Turn sound on", "Включить звук"],
  dark: ["Dark theme", "Тёмная тема"],
  light: ["Light theme", "Светлая тема"],
});

export function Header({ onLanguage }: { onLanguage(language: Language): void }) {
  const [player, silent, dark] = [me.use(), muted.use(), theme.use() === "dark"];
  const other = language() === "en" ? "ru" : "en";
  return (
    <header class="masthead">
      <a class="skip button" href="#main">
        {words.skip}
      </a>
      <a class="brand" href="/">
        <img src="/icon.svg" alt="" width="28" height="28" />
        <span>fairtable</span>
      </a>
      <nav aria-label={words.site}>
        {player?.username && <QueueBadge key={player.id} reader={player} />}
        <a class="button quiet place" href="/t" title={words.tournaments}>
          <Icon name="cup" />
          <span>{words.tournaments}</span>
        </a>
        <a class="button quiet place" href="/ratings" title={words.ratings}>
          <Icon name="chart" />
          <span>{words.ratings}</span>
        </a>
        <button
          type="button"
          id="language"
          class="button quiet"
          lang={other}
          aria-label={other === "ru" ? "RU: по-русски" : "EN: in English"}
          onClick={() => onLanguage(other)}
        >
          {other.toUpperCase()}
        </button>
        <IconButton
          icon={silent ? "muted" : "sound"}
          label={silent ? words.unmute : words.mute}
          onClick={switchSound}
        />
        <IconButton icon={dark ? "sun" : "moon"} label={dark ? words.light : words.dark} onClick={switchTheme} />
        <a class="button quiet me" href={player ? `/p/${player.id}` : "/account"}>
          <Icon name="person" />
          <bdi>{player ? player.name : words.signIn}</bdi>
        </a>
      </nav>
    </header>
  );
}
