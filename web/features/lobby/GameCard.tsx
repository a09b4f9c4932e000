import { useState } from "preact/hooks";
import { me, requestWithRetry, type Ticket } from "../../api";
import {
  Button,
  ErrorMessage,
  ensureSession,
  type Fields,
  FormDialog,
  LookChoice,
  NameField,
  needsName,
  useAttempt,
} from "../../components";
import type { Game } from "../../games";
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

  const play = () => (needsName(me.get()) || game.LookPicker ? setAsking(true) : attempt(() => join({})));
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
      <div class="stack start filled">
        <TableSettingsFields game={game} settings={settings} quick onChange={setSettings} />
        <ErrorMessage error={error} />
        <div class="row">
          <Button label={t("lobby.playNow")} tone="primary" onClick={play} />
          <Button label={t("lobby.createTable")} onClick={on.onCreate} />
        </div>
        <PlayComputer game={game} mode={settings.mode} />
      </div>
      {asking && (
        <FormDialog title={game.title()} onClose={() => setAsking(false)} submit={t("lobby.findGame")} onSubmit={join}>
          <NameField />
          <LookChoice game={game} of="seat" />
        </FormDialog>
      )}
    </section>
  );
}
