import { type CaseChat as Messages, useQuery } from "../../api";
import { Card, LoadingOrError } from "../../components";
import { t } from "../../i18n";
import { Said } from "./Said";

const EVERY = 5000;

/** The table's chat, for the arbiter of a case. */
export function CaseChat({ id }: { id: string }) {
  const { answer, error } = useQuery<Messages>(`cases/${id}/chat`, EVERY);
  return (
    <Card title={t("chat.atTheTable")}>
      {!answer ? (
        error ? (
          <p class="faint">{t("chat.away")}</p>
        ) : (
          <LoadingOrError error={error} />
        )
      ) : answer.messages.length ? (
        <ol class="stack">
          {answer.messages.map((message) => (
            <li key={message.id}>
              <Said message={message} />
            </li>
          ))}
        </ol>
      ) : (
        <p class="faint">{t("chat.empty")}</p>
      )}
    </Card>
  );
}
