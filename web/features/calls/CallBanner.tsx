import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Call, type InboxNotice, me, myCalls, signedOut } from "../../api";
import { Button, IconButton } from "../../components";
import { t } from "../../i18n";
import { path, titleNotice } from "../../router";
import { playSound } from "../../sound";
import { markRead, useBannerNotices } from "../inbox/unread";
import { noticeDetail, noticeHeadline } from "../inbox/wording";
import { useTimeLeft } from "../tournament/Countdown";
import { goToTable } from "../tournament/useTableRedirect";
import { atPlay, dismiss, isSummons, useCalls } from "./useCalls";
import { addressOf, detailOf, headlineOf } from "./wording";

type Row = Call | InboxNotice;

const isNotice = (row: Row): row is InboxNotice => "number" in row;

/** A table comes first. News then goes before a bye or a pause, which stays for long. */
function inOrder(calls: Call[], notices: InboxNotice[]): Row[] {
  const toPlay = calls.filter(({ kind }) => kind === "table_ready" || kind === "your_turn");
  return notices.length ? [...toPlay, ...notices, ...calls.filter((call) => !toPlay.includes(call))] : calls;
}

/** Above every page: the most urgent place where the player is wanted, with the others behind a button. */
export function CallBanner() {
  const [calls, why, reader] = [useCalls(), signedOut.use(), me.use()?.id];
  const rows = inOrder(calls, useBannerNotices());
  const [expanded, setExpanded] = useState(false);
  const overHeader = atPlay.use();
  const [top] = rows;
  const first = top && !isNotice(top) ? top : undefined;
  const headlineFor = (row: Row) => (isNotice(row) ? noticeHeadline(row) : headlineOf(row, reader));
  const headline = why ? t("calls.signedOut") : top ? headlineFor(top) : "";
  const pressing = (first?.kind === "table_ready" || first?.kind === "your_turn") && !first.slow;
  useEffect(() => titleNotice.set(headline && (pressing ? `● ${headline}` : headline)), [headline, pressing]);
  useEffect(() => {
    if (first && isSummons(first)) playSound("start");
  }, [first?.id]);
  return (
    <>
      {/* Always there, so that a screen reader hears it change. It leaves out the running time. */}
      <div class="unseen" aria-live={pressing || why ? "assertive" : "polite"} aria-atomic="true">
        {headline && `${headline}. ${top ? (isNotice(top) ? noticeDetail(top) : detailOf(top)) : ""}`}
      </div>
      {headline && (
        <section
          class="calls unprinted"
          aria-label={t("calls.title")}
          data-over-header={overHeader}
          data-pinned={Boolean(first && isSummons(first)) && !expanded}
        >
          {why && <SignedOut ban={why.ban} />}
          {(expanded ? rows : rows.slice(0, 1)).map((row) => {
            const more = row === top && rows.length > 1 && (
              <Button
                label={`+${rows.length - 1}`}
                tone="quiet"
                aria-label={t("calls.more", { count: rows.length - 1 })}
                aria-expanded={expanded}
                onClick={() => setExpanded(!expanded)}
              />
            );
            return isNotice(row) ? (
              <NoticeRow key={row.id} notice={row}>
                {more}
              </NoticeRow>
            ) : (
              <CallRow key={row.id} call={row} headline={headlineFor(row)}>
                {more}
              </CallRow>
            );
          })}
        </section>
      )}
    </>
  );
}

function CallRow({ call, headline, children }: { call: Call; headline: string; children: ComponentChildren }) {
  const summons = isSummons(call);
  return (
    <div class="call" data-kind={call.kind}>
      <p>
        {summons ? <b>{headline}</b> : <a href={addressOf(call)}>{headline}</a>}
        <span class="faint">
          <bdi>{detailOf(call)}</bdi>
        </span>
        {call.deadline && <TimeLeft kind={call.kind} to={call.deadline} />}
      </p>
      {summons && <Button label={t("calls.sitDown")} tone="primary" onClick={() => goToTable(call.match ?? "")} />}
      {children}
      {!summons && <IconButton icon="cross" label={t("calls.dismiss")} onClick={() => hide(() => dismiss(call))} />}
    </div>
  );
}

function TimeLeft({ kind, to }: { kind: Call["kind"]; to: number }) {
  const left = useTimeLeft(to + myCalls.use().lag);
  return (
    <span>
      <span class={atPlay.get() ? "unseen" : ""}>
        {t(kind === "table_ready" ? "calls.timeToSit" : "calls.timeToMove")}{" "}
      </span>
      <b role="timer">{left}</b>
    </span>
  );
}

function NoticeRow({ notice, children }: { notice: InboxNotice; children: ComponentChildren }) {
  const read = () => markRead([notice.id]);
  return (
    <div class="call" data-kind={notice.kind}>
      <p>
        <a href={notice.link} onClick={read}>
          {noticeHeadline(notice)}
        </a>
        <span class="faint">
          <bdi>{noticeDetail(notice)}</bdi>
        </span>
      </p>
      {children}
      <IconButton icon="cross" label={t("calls.dismiss")} onClick={() => hide(read)} />
    </div>
  );
}

function SignedOut({ ban }: { ban: string | null | undefined }) {
  const at = path.use();
  return (
    <div class="call" data-kind="signed_out">
      <p>
        <b>{t("calls.signedOut")}</b>
        {ban
          ? at !== "/" && <a href="/">{t("common.toLobby")}</a>
          : at !== "/account" && <a href={`/account?then=${at}`}>{t("common.signIn")}</a>}
        <span class="faint">{ban ? t("calls.signedOut.banned", { why: ban }) : t("calls.signedOut.revoked")}</span>
      </p>
      <IconButton icon="cross" label={t("calls.dismiss")} onClick={() => hide(() => signedOut.set(null))} />
    </div>
  );
}

/** The button goes with its row, so the keyboard's place moves on to the page. */
function hide(remove: () => void) {
  remove();
  document.querySelector("main")?.focus({ preventScroll: true });
}
