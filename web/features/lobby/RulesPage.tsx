import { Problem } from "../../api/shapes";
import { PageStatus } from "../../components/PageStatus";
import { gameNamed } from "../../games";
import { words } from "../../i18n/format";
import { useTitle } from "../../router";

export function RulesPage({ id }: { id: string }) {
  const game = gameNamed(id);
  useTitle(words.rules, game?.title());
  if (!game) return <PageStatus error={new Problem({ code: "not_found" })} />;
  return (
    <article class="card prose reading">
      <h1>
        {game.title()} — {words.rules}
      </h1>
      <game.Rules />
      <p>
        <a class="button primary" href="/">
          {words.lobby}
        </a>
      </p>
    </article>
  );
}
