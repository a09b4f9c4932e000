import { useState } from "preact/hooks";
import { randomText, requestWithRetry } from "../../../api/request";
import { me } from "../../../api/session";
import { phrasebook } from "../../../i18n";
import { navigate, useTitle } from "../../../router";
import { names } from "../format";
import { SettingsForm } from "./SettingsForm";

const words = phrasebook({
  needed: [
    "To run a tournament you need an account, so that you can reach its desk from any device. Your players do not.",
    "Организатору нужен аккаунт, чтобы управлять турниром с любого устройства. Игрокам он не нужен.",
  ],
  account: ["Create an account or sign in", "Создать аккаунт или войти"],
  create: ["Create the tournament", "Создать турнир"],
  rated: ["It will be rated: you are an approved organiser.", "Турнир будет рейтинговым: вы утверждённый организатор."],
  unrated: [
    "It will not be rated. For that, the site's admin must first approve you as an organiser.",
    "Турнир не повлияет на рейтинг. Для этого администратор сайта должен сначала утвердить вас как организатора.",
  ],
});

export function NewTournamentPage() {
  const player = me.use();
  const [key] = useState(randomText);
  useTitle(names.create);
  async function create(terms: object) {
    const { id } = await requestWithRetry<{ id: string }>("POST", "tournaments", { ...terms, key });
    navigate(`/t/${id}/desk`, true);
  }
  return (
    <div class="card stack terms">
      <h1>{names.create}</h1>
      {player?.username ? (
        <SettingsForm submit={words.create} onSubmit={create}>
          <p class="faint">{player.roles.includes("organiser") ? words.rated : words.unrated}</p>
        </SettingsForm>
      ) : (
        <>
          <p>{words.needed}</p>
          <a class="button primary" href="/account?then=/t/new">
            {words.account}
          </a>
        </>
      )}
    </div>
  );
}
