import type { ComponentChildren } from "preact";
import type { ChatMessage } from "../../api";
import { Badge } from "../../components";
import { language, t } from "../../i18n";
import { dateOf } from "../../i18n/format";

const isToday = (at: number) => new Date(at).toDateString() === new Date().toDateString();

const timeOf = (at: number) =>
  isToday(at) ? new Date(at).toLocaleTimeString(language(), { timeStyle: "short" }) : dateOf(at);

type Words = Pick<ChatMessage, "author" | "at"> & { role?: ChatMessage["role"]; text: string | null };

/** One message. Its children stand beside the time. */
export function Said({ message, children }: { message: Words; children?: ComponentChildren }) {
  return (
    <>
      <div class="said-by">
        {/* The mark comes first, so that no name can pass for it. */}
        {message.role && <Badge status="staff" label={t(`tournament.role.${message.role}`)} />}
        <bdi class="one-line">{message.author.name}</bdi>
        <time dateTime={new Date(message.at).toISOString()}>{timeOf(message.at)}</time>
        {children}
      </div>
      <p class={message.text === null ? "faint" : "said"} dir="auto">
        {message.text ?? t("chat.deletedByAuthor")}
      </p>
    </>
  );
}

export function UnreadMark({ shown }: { shown: boolean }) {
  return shown ? (
    <span class="unread-mark">
      <span class="unseen">, {t("chat.unread")}</span>
    </span>
  ) : null;
}
