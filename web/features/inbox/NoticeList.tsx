import { useEffect, useRef } from "preact/hooks";
import { type InboxNotice, type InboxPage, myInbox, useQuery } from "../../api";
import { LinkButton, Loading } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { markRead } from "./unread";
import { noticeDetail, noticeHeadline } from "./wording";

/** Whatever it shows has been read. What was new stays marked so until it is closed. */
export function NoticeList({ onLeave }: { onLeave(): void }) {
  const { answer, error, refresh } = useQuery<InboxPage>("me/inbox");
  const { newest } = myInbox.use();
  const fresh = useRef(new Set<string>()).current;
  const notices = answer?.notices.filter((notice) => !isPastTurn(notice));
  const listedUpto = answer?.notices[0]?.number ?? 0;
  for (const notice of notices ?? []) if (!notice.read && notice.state === "current") fresh.add(notice.id);
  useEffect(() => {
    if (answer?.unread) markRead([], listedUpto);
  }, [answer]);
  useEffect(() => {
    if (answer && newest > listedUpto) refresh();
  }, [newest, listedUpto]);
  return (
    <>
      {notices?.length ? (
        <ol class="notices">
          {notices.map((notice) => (
            <Item key={notice.id} notice={notice} fresh={fresh.has(notice.id)} onLeave={onLeave} />
          ))}
        </ol>
      ) : notices || error ? (
        <p class="faint" role="status">
          {t(notices ? "inbox.empty" : "inbox.unavailable")}
        </p>
      ) : (
        <Loading />
      )}
      <LinkButton label={t("inbox.settings")} href="/account#notices" onClick={onLeave} />
    </>
  );
}

/** A few slow games would bury everything else under these. */
const isPastTurn = ({ kind, state }: InboxNotice): boolean =>
  (kind === "your_turn" || kind === "little_time") && state !== "current";

function Item({ notice, fresh, onLeave }: { notice: InboxNotice; fresh: boolean; onLeave(): void }) {
  const { kind, state } = notice;
  // An announcement or a ruling grows old, and is no less true for that.
  const ended = state !== "current" && !["announcement", "ruling", "event_cancelled", "game_decided"].includes(kind);
  return (
    <li data-fresh={fresh} data-ended={ended}>
      <a href={notice.link} onClick={onLeave}>
        {noticeHeadline(notice)}
      </a>
      <bdi>{noticeDetail(notice)}</bdi>
      <small class="faint">{dotted(dateOf(notice.at), ended ? t(`inbox.${state}`) : fresh && t("inbox.new"))}</small>
    </li>
  );
}
