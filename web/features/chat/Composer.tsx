import { useRef, useState } from "preact/hooks";
import { type ChatMessage, me, randomText, requestWithRetry } from "../../api";
import { ErrorMessage, useAttempt } from "../../components";
import { t } from "../../i18n";

const LONGEST = 500;
const TRIES = 3;

/** By reader and room. A draft outlasts a closed chat and a call to a table, and is never written to the device. */
const drafts = new Map<string, { text: string; key: string }>();

export function Composer(props: { room: string; onSent(message: ChatMessage): void; onRefused(): void }) {
  const place = `${me.use()?.id} ${props.room}`;
  const [text, setText] = useState(drafts.get(place)?.text ?? "");
  const { attempt, busy, error } = useAttempt();
  const field = useRef<HTMLInputElement>(null);

  function write(typed: string) {
    // The key stays for as long as the text does, so sending again after a lost answer sends once.
    drafts.set(place, { text: typed, key: randomText() });
    setText(typed);
  }

  async function send() {
    const draft = drafts.get(place);
    if (!draft?.text.trim()) return;
    try {
      props.onSent(await requestWithRetry<ChatMessage>("POST", `chats/${props.room}/messages`, draft, TRIES));
    } catch (refusal) {
      if (Object(refusal).code === "forbidden") props.onRefused();
      throw refusal;
    }
    // What was typed while it was on its way is the next draft.
    const typed = drafts.get(place)?.text ?? "";
    if (typed.startsWith(draft.text)) write(typed.slice(draft.text.length).trimStart());
  }

  function submit(event: Event) {
    event.preventDefault();
    field.current?.focus({ preventScroll: true });
    void attempt(send);
  }

  return (
    <>
      <form class="composer" noValidate onSubmit={submit}>
        <label class="field">
          <span class="unseen">{t("chat.message")}</span>
          <input
            ref={field}
            value={text}
            dir="auto"
            maxLength={LONGEST}
            placeholder={t("chat.message")}
            autocomplete="off"
            enterKeyHint="send"
            onInput={(event) => write(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary" aria-disabled={busy}>
          {t("chat.send")}
        </button>
      </form>
      <ErrorMessage error={error} />
    </>
  );
}
