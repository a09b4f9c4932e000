import { site } from "../../api";
import { t } from "../../i18n";
import { Contact } from "./Contact";

export function Footer() {
  const { name, contact, has_privacy } = site.use();
  if (!contact.length && !has_privacy) return null;
  return (
    <footer class="site-footer faint unprinted">
      <div>
        {name && <bdi>{name}</bdi>}
        <Contact />
        {has_privacy && <a href="/privacy">{t("site.privacy")}</a>}
      </div>
    </footer>
  );
}
