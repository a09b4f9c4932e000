import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame } from "../../api";
import { Icon, isBot } from "../../components";
import { t } from "../../i18n";
import { ChatRoom } from "./ChatRoom";
import { UnreadMark } from "./Said";
import { useUnread } from "./useUnread";

/** A table's chat opens only by its player's hand, and never takes the focus. Null if there is nobody to talk to. */
export function useTableChat(frame: Frame, party: boolean) {
  const people = frame.players.filter((player, seat) => !isBot(player?.id ?? frame.reserved?.[seat]));
  const offered = party && people.length > 1;
  const [unread, seen] = useUnread(offered ? frame.id : null);
  const [open, setOpen] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (open) seen(frame.id);
  }, [open, unread]);
  return offered ? { open, setOpen, toggle, waiting: !open && unread.has(frame.id) } : null;
}

type State = NonNullable<ReturnType<typeof useTableChat>>;

/** On a phone the chat is off the screen, so this stands over the end of the line above the board. */
export function ChatAlert({ chat }: { chat: State }) {
  function show() {
    chat.setOpen(true);
    chat.toggle.current?.focus({ preventScroll: true });
    requestAnimationFrame(() => chat.toggle.current?.scrollIntoView());
  }
  return chat.waiting ? (
    <button type="button" class="chat-alert" aria-label={t("chat.readNew")} onClick={show}>
      <Icon name="speech" />
      <span class="unread-mark" />
    </button>
  ) : null;
}

export function TableChat({ frame, chat }: { frame: Frame; chat: State }) {
  const { open, waiting } = chat;
  const section = useRef<HTMLElement>(null);
  function toggle() {
    chat.setOpen(!open);
    if (!open) requestAnimationFrame(() => section.current?.scrollIntoView({ block: "nearest" }));
  }
  return (
    <section ref={section} class="card stack table-chat" aria-label={t("chat.title")}>
      <button ref={chat.toggle} type="button" class="button quiet" aria-expanded={open} onClick={toggle}>
        <Icon name="speech" />
        {t("chat.title")}
        <UnreadMark shown={waiting} />
      </button>
      <p class="unseen" aria-live="polite">
        {waiting && t("chat.newAtTable")}
      </p>
      {open && (
        <ChatRoom
          room={frame.id}
          label={t("chat.title")}
          note={t("chat.tableNote")}
          names={frame.players.map((player) => player?.name).join()}
        />
      )}
    </section>
  );
}
