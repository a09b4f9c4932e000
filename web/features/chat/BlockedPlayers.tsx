import { type Blocks, request, useQuery } from "../../api";
import { ActionButton, Card } from "../../components";
import { t } from "../../i18n";

/** On the account page, for whoever has blocked someone. */
export function BlockedPlayers() {
  const { answer, refresh } = useQuery<Blocks>("me/blocks");
  if (!answer?.players.length) return null;
  return (
    <Card title={t("chat.blockedPlayers")}>
      <p class="faint">{t("chat.blockedNote")}</p>
      <ul class="stack">
        {answer.players.map(({ id, name }) => (
          <li key={id} class="row spread">
            <a href={`/p/${id}`}>
              <bdi>{name}</bdi>
            </a>
            <ActionButton label={t("chat.unblock")} run={() => request("DELETE", `me/blocks/${id}`).then(refresh)} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
