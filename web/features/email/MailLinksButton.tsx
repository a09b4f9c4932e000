import { type MailOffer, useQuery } from "../../api";
import { LinkButton } from "../../components";
import { t } from "../../i18n";

/** Nothing, on a site that sends no mail. */
export function MailLinksButton({ tournament }: { tournament: string }) {
  const offered = useQuery<MailOffer>("email").answer?.offered;
  return offered ? <LinkButton label={t("mailing.title")} href={`/t/${tournament}/mail`} /> : null;
}
