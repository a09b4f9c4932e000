import { type Chat, type ChatMessage, request } from "../../api";
import { ActionButton } from "../../components";
import { t } from "../../i18n";
import { SilenceButton } from "./SilenceButton";

export type Outcome = "deleted" | "reported" | "blocked" | "silenced";

/** What the reader can do about one message. */
export function MessageActions(props: { chat: Chat; message: ChatMessage; onDone(outcome: Outcome): void }) {
  const { chat, message, onDone } = props;
  const route = `chats/${chat.room}/messages/${message.id}`;
  const own = message.member === chat.member;
  const byOfficial = message.role === "director" || message.role === "arbiter";
  return (
    <div class="row">
      {(own || chat.may_moderate) && (
        <ActionButton
          label={t("chat.delete")}
          tone="danger"
          warning={t("chat.deleteWarning")}
          run={() => request("DELETE", route).then(() => onDone("deleted"))}
        />
      )}
      {!own && chat.may_moderate && !byOfficial && message.tournament && (
        <SilenceButton scope={message.tournament} player={message.author} onDone={() => onDone("silenced")} />
      )}
      {!own && (!chat.may_moderate || byOfficial) && (
        <ActionButton
          label={t("chat.report")}
          warning={t(message.tournament && !byOfficial ? "chat.reportToStaff" : "chat.reportToSite")}
          run={() => request("POST", `${route}/report`).then(() => onDone("reported"))}
        />
      )}
      {!own && (
        <ActionButton
          label={t("chat.block")}
          warning={t("chat.blockWarning", { name: message.author.name })}
          run={() => request("POST", "me/blocks", { player: message.author.id }).then(() => onDone("blocked"))}
        />
      )}
    </div>
  );
}
