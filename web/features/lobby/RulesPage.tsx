import { Problem } from "../../api/shapes";
import { PageStatus } from "../../components/PageStatus";
import { gameNamed } from "../../games";
import { t } from "../../i18n";
import { useTitle } from "../../router";

export function RulesPage({ id }: { id: string }) {
  const game = gameNamed(id);
  useTitle(t("common.rules"), game?.title());
  if (!game) return <PageStatus error={new Problem({ code: "not_found" })} />;
  return (
    <article class="card prose reading">
      <h1>
        {game.title()} — {t("common.rules")}
      </h1>
      <game.Rules />
      <p>
        <a class="button primary" href="/">
          {t("common.toLobby")}
        </a>
      </p>
    </article>
  );
}
