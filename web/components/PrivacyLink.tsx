import { site } from "../api";
import { t } from "../i18n";

/** For a form that makes a guest or an account. It opens another tab, so that what was typed stays. */
export function PrivacyLink() {
  return site.use().has_privacy ? (
    <p class="faint">
      <a href="/privacy" target="_blank" rel="noopener">
        {t("site.readPrivacy")}
      </a>
    </p>
  ) : null;
}
