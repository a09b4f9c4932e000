import { useEffect, useState } from "preact/hooks";
import { me, watchLive } from "../../api";

/**
 * Watches the chat of a match or a tournament over the live connection, and fetches nothing.
 * Gives the rooms that have unread messages, and a way to say that one has been seen.
 */
export function useUnread(subject: string | null): [ReadonlySet<string>, (room: string) => void] {
  const reader = me.use()?.id;
  const [unread, setUnread] = useState<ReadonlySet<string>>(new Set());
  const seen = (room: string) =>
    setUnread((old) => (old.has(room) ? new Set([...old].filter((other) => other !== room)) : old));
  useEffect(() => {
    if (!subject || !reader) return;
    const stop = watchLive({
      chat: subject,
      hear(news) {
        if (news?.type === "chat_unread" && news.subject === subject) setUnread(new Set(Object.keys(news.rooms)));
        if (news?.type === "chat_read") seen(news.room);
        if (news?.type === "chat_message" && news.message.author.id !== reader)
          setUnread((old) => (old.has(news.message.room) ? old : new Set(old).add(news.message.room)));
      },
    });
    return () => {
      stop();
      setUnread(new Set());
    };
  }, [subject, reader]);
  return [unread, seen];
}
