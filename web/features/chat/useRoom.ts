import { useEffect, useRef, useState } from "preact/hooks";
import { type Chat, type ChatMessage, isTransient, me, onOurClock, request, watchLive } from "../../api";
import { steadyNow } from "../../steadyClock";

const RETRY = 3000;
const LONGEST_TIMER = 2 ** 31 - 1;
/** As many as a room keeps. */
const MOST_SHOWN = 500;

type Edit = (chat: Chat) => Chat;

function adding(messages: ChatMessage[]): Edit {
  return (chat) => {
    const byId = new Map([...chat.messages, ...messages].map((message) => [message.id, message]));
    return { ...chat, messages: [...byId.values()].sort((a, b) => a.id - b.id).slice(-MOST_SHOWN) };
  };
}

function dropping(id: number): Edit {
  return (chat) => ({ ...chat, messages: chat.messages.filter((message) => message.id !== id) });
}

/** An open room. It is fetched once, and again only when the live connection says so, or when `version` changes. */
export function useRoom(room: string, version = "") {
  const reader = me.use()?.id;
  const [got, setGot] = useState<{ chat?: Chat; error?: unknown }>({});
  const [round, setRound] = useState(0);
  const refresh = () => setRound((count) => count + 1);
  /** What has happened since the fetch that is under way began, and so may be missing from its answer. */
  const meanwhile = useRef<Edit[] | null>(null);

  function edit(change: Edit) {
    meanwhile.current?.push(change);
    setGot((old) => (old.chat ? { ...old, chat: change(old.chat) } : old));
  }

  useEffect(() => {
    let timer: number | undefined;
    const edits: Edit[] = [];
    meanwhile.current = edits;
    function settle(outcome: (old: typeof got) => typeof got, again: number | false | null) {
      if (meanwhile.current !== edits) return;
      meanwhile.current = null;
      setGot(outcome);
      if (again) timer = setTimeout(refresh, Math.min(again, LONGEST_TIMER));
    }
    request<Chat>("GET", `chats/${room}`).then(
      (chat) =>
        settle(
          () => ({ chat: edits.reduce((edited, change) => change(edited), chat) }),
          chat.silenced_until && Math.max(RETRY, onOurClock(chat.silenced_until) - steadyNow()),
        ),
      (error) => settle((old) => (isTransient(error) ? { ...old, error } : { error }), isTransient(error) && RETRY),
    );
    return () => {
      meanwhile.current = null;
      clearTimeout(timer);
    };
  }, [room, reader, round, version]);

  useEffect(
    () =>
      watchLive({
        hear(news) {
          if (!news || news.type === "chat_unread" || news.type === "chat_changed") refresh();
          else if (news.type === "chat_message" && news.message.room === room) edit(adding([news.message]));
          else if (news.type === "chat_deleted" && news.room === room) edit(dropping(news.id));
        },
      }),
    [room],
  );

  async function showEarlier() {
    const { messages, earlier } = await request<Chat>("GET", `chats/${room}?before=${got.chat?.messages[0]?.id}`);
    edit((chat) => ({ ...adding(messages)(chat), earlier }));
  }

  const add = (message: ChatMessage) => edit(adding([message]));
  return { ...got, refresh, showEarlier, add, drop: (id: number) => edit(dropping(id)) };
}

/** Tells the server how far the room has been read, for the reader's other devices and their next visit. */
export function useReadMark(chat: Chat | undefined): void {
  const newest = chat?.messages.findLast(({ member }) => member !== chat.member) && chat.messages.at(-1);
  const marks = useRef({ room: "", shown: 0, sent: 0 });
  function send() {
    const { room, shown, sent } = marks.current;
    if (shown <= sent) return;
    marks.current.sent = shown;
    request("PATCH", `chats/${room}`, { read: shown }).catch(() => {
      marks.current.sent = sent;
    });
  }
  useEffect(() => {
    function look() {
      if (document.hidden) return send();
      if (!chat || !newest || chat.muted) return;
      const first = !marks.current.room;
      marks.current = {
        room: chat.room,
        shown: newest.id,
        sent: first && !chat.unread ? newest.id : marks.current.sent,
      };
      // A whole hall reads each message of a tournament's room, so there the mark waits until the reader leaves.
      if (first || chat.kind !== "tournament") send();
    }
    look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [newest?.id, chat?.muted]);
  useEffect(() => send, []);
}
