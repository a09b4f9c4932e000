import { useEffect, useRef } from "preact/hooks";
import { type NoticePreferences, type PushSubscriptions, useQuery } from "../../api";
import { Card } from "../../components";
import { t } from "../../i18n";
import { ownEmail, takesMail } from "../email/ownEmail";
import { NoticeChoices, type Way } from "./NoticeChoices";
import { PushDevices } from "./PushDevices";

/** The account page's section on how a player is reached. */
export function NoticesCard() {
  const push = useQuery<PushSubscriptions>("me/push");
  const ways: Way[] = push.answer?.subscriptions.length ? ["push"] : [];
  if (takesMail(ownEmail.use())) ways.push("email");
  const preferences = useQuery<NoticePreferences>(ways.length ? "me/notice-preferences" : null).answer;
  const top = useRef<HTMLDivElement>(null);
  const loaded = Boolean(push.answer);
  useEffect(() => {
    if (location.hash === "#notices") top.current?.scrollIntoView();
  }, [loaded]);
  return (
    <div id="notices" ref={top}>
      <Card title={t("noticeChoices.title")}>
        <p class="faint">{t(push.error && !loaded ? "noticeChoices.away" : "noticeChoices.intro")}</p>
        {loaded && <PushDevices query={push} />}
        {preferences && <NoticeChoices stored={preferences} ways={ways} />}
      </Card>
    </div>
  );
}
