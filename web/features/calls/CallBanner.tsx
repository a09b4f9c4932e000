import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Call, me, myCalls, signedOut } from "../../api";
import { Button, IconButton } from "../../components";
import { t } from "../../i18n";
import { path, titleNotice } from "../../router";
import { playSound } from "../../sound";
import { useTimeLeft } from "../tournament/Countdown";
import { goToTable } from "../tournament/useTableRedirect";
import { atPlay, dismiss, isSummons, useCalls } from "./useCalls";
import { addressOf, detailOf, headlineOf } from "./wording";

/** Above every page: the most urgent place where the player is wanted, with the others behind a button. */
export function CallBanner() {
  const [calls, why, reader] = [useCalls(), signedOut.use(), me.use()?.id];
  const [expanded, setExpanded] = useState(false);
  const overHeader = atPlay.use();
  const [first] = calls;
  const headline = why ? t("calls.signedOut") : first ? headlineOf(first, reader) : "";
  const pressing = first?.kind === "table_ready" || first?.kind === "your_turn";
  useEffect(() => titleNotice.set(headline && (pressing ? `● ${headline}` : headline)), [headline, pressing]);
  useEffect(() => {
    if (first && isSummons(first)) playSound("start");
  }, [first?.id]);
  return (
    <>
      {/* Always there, so that a screen reader hears it change. It leaves out the running time. */}
      <div class="unseen" aria-live={pressing || why ? "assertive" : "polite"} aria-atomic="true">
        {headline && `${headline}. ${first ? detailOf(first) : ""}`}
      </div>
      {headline && (
        <section
          class="calls unprinted"
          aria-label={t("calls.title")}
          data-over-header={overHeader}
          data-pinned={Boolean(first && isSummons(first)) && !expanded}
        >
          {why && <SignedOut why={why} />}
          {(expanded ? calls : calls.slice(0, 1)).map((call) => (
            <CallRow key={call.id} call={call} headline={headlineOf(call, reader)}>
              {call === first && calls.length > 1 && (
                <Button
                  label={`+${calls.length - 1}`}
                  tone="quiet"
                  aria-label={t("calls.more", { count: calls.length - 1 })}
                  aria-expanded={expanded}
                  onClick={() => setExpanded(!expanded)}
                />
              )}
            </CallRow>
          ))}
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
  return left === null ? null : (
    <span>
      <span class={atPlay.get() ? "unseen" : ""}>
        {t(kind === "table_ready" ? "calls.timeToSit" : "calls.timeToMove")}{" "}
      </span>
      <b role="timer">{left}</b>
    </span>
  );
}

function SignedOut({ why }: { why: "banned" | "revoked" }) {
  const at = path.use();
  return (
    <div class="call" data-kind="signed_out">
      <p>
        <b>{t("calls.signedOut")}</b>
        {why === "banned"
          ? at !== "/" && <a href="/">{t("common.toLobby")}</a>
          : at !== "/account" && <a href={`/account?then=${at}`}>{t("common.signIn")}</a>}
        <span class="faint">{t(`calls.signedOut.${why}`)}</span>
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
