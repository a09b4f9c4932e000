import { site } from "../../api";
import { t } from "../../i18n";
import { FormattedText } from "../tournament/page/FormattedText";

export function Contact() {
  const { contact } = site.use();
  return contact.length ? (
    <div class="site-contact">
      <b>{t("site.contact")}</b>
      <FormattedText nodes={contact} />
    </div>
  ) : null;
}
