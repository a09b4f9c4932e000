import type { InboxNotice } from "../../api";
import { nameOf } from "../../components";
import { dotted, listed, t } from "../../i18n";
import { titleOf } from "../../i18n/format";
import { timeName } from "../tournament/dates/times";
import { byeHeadline, cancellationReason } from "../tournament/format";

export function noticeHeadline(notice: InboxNotice): string {
  const name = listed(notice.players.map(nameOf));
  switch (notice.kind) {
    case "table_ready":
      return notice.match
        ? t("calls.tableReady")
        : t("entrant.playAtBoard", { round: notice.round ?? 0, board: notice.table ?? 0 });
    case "challenge":
      return t("calls.invited", { name });
    case "bye":
      return byeHeadline({ round: notice.round ?? 0, kind: notice.bye ?? "pairing" });
    case "event_starting":
      return t(notice.check_in ? "inbox.checkIn" : "inbox.headline.event_starting");
    case "dates_changed":
      // Only the notice of one game's new deadline names an opponent.
      return t(notice.players.length ? "inbox.moreTime" : "inbox.headline.dates_changed");
    case "entry":
      return t(`inbox.entry.${notice.entry ?? "moved_up"}`);
    case "event_cancelled":
      return t("calls.cancelled");
    case "case":
      return notice.news === "raised" || notice.news === "appealed"
        ? t(`inbox.case.${notice.news}`, { name })
        : t("inbox.headline.case");
    default:
      return t(`inbox.headline.${notice.kind}`);
  }
}

/** What the headline leaves out. */
export function noticeDetail(notice: InboxNotice): string {
  const { kind, match, round, table, deadline } = notice;
  const headlineHasRound = kind === "bye" || (kind === "table_ready" && !match);
  return dotted(
    notice.tournament_name ?? (notice.game && titleOf(notice.game)),
    !headlineHasRound && round && t("inbox.round", { number: round }),
    !headlineHasRound && table && t("calls.table", { number: table }),
    kind !== "challenge" && !notice.case && listed(notice.players.map(nameOf)),
    notice.time && timeName(notice.time),
    deadline && notice.state === "current" && t("inbox.until", { time: timeName(deadline) }),
    notice.text && cancellationReason(notice.text),
  );
}
