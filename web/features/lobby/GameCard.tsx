import { useState } from "preact/hooks";
import { requestWithRetry } from "../../api/request";
import { me } from "../../api/session";
import type { Ticket } from "../../api/shapes";
import { Dialog } from "../../components/Dialog";
import { ErrorMessage, type Fields, Form, useAttempt } from "../../components/forms";
import { LookChoice } from "../../components/LookChoice";
import { ensureSession, NameField } from "../../components/NameField";
import type { Game } from "../../games/game";
import { t } from "../../i18n";
import { PlayComputer } from "../bots/PlayComputer";
import { defaultTableSettings, TableSettingsFields } from "./TableSettings";

export function GameCard({ game, ...on }: { game: Game; onQueued(ticket: Ticket): void; onCreate(): void }) {
  const [settings, setSettings] = useState(defaultTableSettings(game));
  const [asking, setAsking] = useState(false);
  const { attempt, error } = useAttempt();

  async function join(fields: Fields) {
    await ensureSession(fields);
    const ticket = await requestWithRetry<Ticket>("POST", "queue", { game: game.id, ...settings });
    setAsking(false);
    on.onQueued(ticket);
  }

  const play = () => (me.get() && !game.LookPicker ? attempt(() => join({})) : setAsking(true));
  const cancel = (
    <button type="button" class="button" onClick={() => setAsking(false)}>
      {t("common.cancel")}
    </button>
  );
  return (
    <section class="card game" aria-label={game.title()}>
      <div class="cover">
        <game.Cover />
      </div>
      <div class="about">
        <h2>{game.title()}</h2>
        <p class="faint">
          {game.tagline()} <a href={`/rules/${game.id}`}>{t("common.rules")}</a>
        </p>
      </div>
      <div class="stack start">
        <TableSettingsFields game={game} settings={settings} quick onChange={setSettings} />
        <ErrorMessage error={error} />
        <div class="row">
          <button type="button" class="button primary" onClick={play}>
            {t("lobby.playNow")}
          </button>
          <button type="button" class="button" onClick={on.onCreate}>
            {t("lobby.createTable")}
          </button>
        </div>
        <PlayComputer game={game} mode={settings.mode} />
      </div>
      {asking && (
        <Dialog title={game.title()} onClose={() => setAsking(false)}>
          <Form submit={t("lobby.findGame")} onSubmit={join} beside={cancel}>
            <NameField />
            <LookChoice game={game} of="seat" />
          </Form>
        </Dialog>
      )}
    </section>
  );
}
