import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Chat, type ChatMessage, isTransient, request } from "../../api";
import { ActionButton, LoadingOrError } from "../../components";
import { t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { Composer } from "./Composer";
import { MessageActions, type Outcome } from "./MessageActions";
import { Said } from "./Said";
import { useReadMark, useRoom } from "./useRoom";

/** How near the end, in pixels, a reader counts as following the newest messages. */
const NEAR_THE_END = 40;

/** Any of the three kinds of room. `names` changes when someone is renamed. */
export function ChatRoom(props: { room: string; label: string; note: ComponentChildren; names: string }) {
  const { chat, error, refresh, showEarlier, add, drop } = useRoom(props.room, props.names);
  const [outcome, setOutcome] = useState<Outcome>();
  useReadMark(chat);
  const away = isTransient(error) && <p class="hint">{t("chat.away")}</p>;
  if (!chat) return away || <LoadingOrError error={error} />;

  function done(message: ChatMessage, result: Outcome) {
    setOutcome(result);
    if (result === "deleted") drop(message.id);
    if (result === "blocked") refresh();
  }
  function sent(message: ChatMessage) {
    setOutcome(undefined);
    add(message);
  }

  return (
    <div class="stack chat-room">
      {chat.muted ? (
        <p class="hint">{t("chat.muted")}</p>
      ) : (
        <MessageLog chat={chat} label={props.label} onDone={done}>
          {chat.earlier && <ActionButton label={t("chat.earlier")} run={showEarlier} />}
        </MessageLog>
      )}
      {away}
      {chat.off && <p class="hint">{t(chat.may_write ? "chat.offForEntrants" : "chat.off")}</p>}
      {chat.silenced_until && (
        <p class="hint">
          {t("chat.silencedUntil", { time: dateOf(chat.silenced_until) })}{" "}
          {chat.kind !== "table" && t("chat.lineStays")}
        </p>
      )}
      {chat.may_write && !chat.muted && <Composer room={chat.room} onSent={sent} onRefused={refresh} />}
      <p class="chat-outcome" role="status">
        {outcome && t(`chat.done.${outcome}`)}
      </p>
      {chat.hidden > 0 && <a href="/account">{t("chat.hidden", { count: chat.hidden })}</a>}
      <div class="chat-footer">
        <p class="faint">{props.note}</p>
        <ActionButton
          label={t(chat.muted ? "chat.unmute" : "chat.mute")}
          run={() => request("PATCH", `chats/${chat.room}`, { muted: !chat.muted }).then(refresh)}
        />
      </div>
    </div>
  );
}

function MessageLog(props: {
  chat: Chat;
  label: string;
  onDone(message: ChatMessage, outcome: Outcome): void;
  children: ComponentChildren;
}) {
  const { chat } = props;
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [chosen, setChosen] = useState<number>();
  const newest = chat.messages.at(-1);

  // Only the log scrolls, never the page, on which a board may be in view.
  useLayoutEffect(() => {
    const wanted = (following.current && !chosen) || newest?.member === chat.member;
    if (wanted) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [newest?.id]);
  useLayoutEffect(() => {
    if (chosen) log.current?.querySelector(".row")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  function done(message: ChatMessage, outcome: Outcome) {
    setChosen(undefined);
    props.onDone(message, outcome);
    // The button that had the focus is going.
    setTimeout(() => log.current?.focus({ preventScroll: true }));
  }

  return (
    <div
      ref={log}
      class="chat-log"
      role="log"
      aria-label={props.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must be able to reach it
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
      }}
    >
      {props.children}
      {!newest && <p class="faint">{t("chat.empty")}</p>}
      <ol>
        {chat.messages.map((message) => (
          <li key={message.id} class={message.member === chat.member ? "own-message" : ""}>
            <Said message={message}>
              <button
                type="button"
                class="more"
                aria-label={t("chat.actions")}
                aria-expanded={chosen === message.id}
                onClick={() => setChosen(chosen === message.id ? undefined : message.id)}
              >
                ⋯
              </button>
            </Said>
            {chosen === message.id && (
              <MessageActions chat={chat} message={message} onDone={(outcome) => done(message, outcome)} />
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}
