import { LinkButton, PageStatus } from "../../components";
import { useGame } from "../../games";
import { t } from "../../i18n";
import { useTitle } from "../../router";

export function RulesPage({ id }: { id: string }) {
  const { game, error } = useGame(id);
  useTitle(t("common.rules"), game?.title());
  if (!game) return <PageStatus error={error} />;
  return (
    <article class="card prose reading">
      <h1>
        {game.title()} — {t("common.rules")}
      </h1>
      <game.Rules />
      <p>
        <LinkButton label={t("common.toLobby")} tone="primary" href="/" />
      </p>
    </article>
  );
}
