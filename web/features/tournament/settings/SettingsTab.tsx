import { useState } from "preact/hooks";
import { Loading } from "../../../components";
import { gameNamed, isMissing } from "../../../games";
import { t } from "../../../i18n";
import { navigate } from "../../../router";
import type { LiveTournament } from "../useTournament";
import { SettingsForm } from "./SettingsForm";
import type { Changes } from "./settings";

export function SettingsTab({ tournament }: { tournament: LiveTournament }) {
  const [changes, setChanges] = useState<Changes>({});
  const manageTab = `/t/${tournament.id}/desk`;
  const game = gameNamed(tournament.game);
  async function amend(sent: object) {
    if (Object.keys(sent).length) await tournament.send("", sent, "PATCH");
    navigate(manageTab);
  }
  return (
    <section class="card stack settings-form">
      <div class="row spread">
        <h2>{t("settings.title")}</h2>
        <a href={manageTab}>{t("common.cancel")}</a>
      </div>
      {isMissing(tournament.game) ? (
        <p>{t("settings.needsGame")}</p>
      ) : !game ? (
        <Loading />
      ) : (
        <SettingsForm
          tournament={tournament}
          game={game}
          base={tournament}
          changes={changes}
          onChange={setChanges}
          approved={tournament.approved}
          submit={t("tournament.save")}
          onSubmit={amend}
        />
      )}
    </section>
  );
}
