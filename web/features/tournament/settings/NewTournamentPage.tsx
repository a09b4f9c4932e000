import { useState } from "preact/hooks";
import { me, randomText, requestWithRetry, type Tournament } from "../../../api";
import { LinkButton } from "../../../components";
import { t } from "../../../i18n";
import { navigate, useTitle } from "../../../router";
import { SettingsForm } from "./SettingsForm";

export function NewTournamentPage() {
  const player = me.use();
  const approved = Boolean(player?.roles.includes("organiser"));
  const [key] = useState(randomText);
  useTitle(t("tournament.newTournament"));
  async function create(settings: object) {
    const { id } = await requestWithRetry<Tournament>("POST", "tournaments", { ...settings, key });
    navigate(`/t/${id}/desk`, true);
  }
  return (
    <div class="card stack settings-form">
      <h1>{t("tournament.newTournament")}</h1>
      {player?.username ? (
        <SettingsForm approved={approved} submit={t("tournament.createTournament")} onSubmit={create}>
          {!approved && <p class="faint">{t("tournament.willNotBeRated")}</p>}
        </SettingsForm>
      ) : (
        <>
          <p>{t("tournament.accountNeeded")}</p>
          <LinkButton label={t("common.createOrSignIn")} tone="primary" href="/account?then=/t/new" />
        </>
      )}
    </div>
  );
}
