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
  SignInFirst,
  useAttempt,
  useMustSignIn,
} from "../../components";
import { fetchGame, type Game, type GameDescription } from "../../games";
import { t } from "../../i18n";
import { PlayComputer } from "../bots/PlayComputer";
import { GameCover } from "./GameCover";
import { defaultTableSettings, TableSettingsFields } from "./TableSettings";

export interface StartProps {
  game: GameDescription;
  onQueued(ticket: Ticket): void;
  onCreate(): void;
}

export function GameCard(props: StartProps) {
  const { game } = props;
  return (
    <section class="card game" aria-label={game.title()}>
      <GameCover game={game.id} />
      <div class="about">
        <h2>{game.title()}</h2>
        <Tagline game={game} />
      </div>
      <WaysToStart {...props} />
    </section>
  );
}

export const Tagline = ({ game }: { game: GameDescription }) => (
  <p class="faint">
    {game.tagline()} {!game.seats.includes(2) && `${t("plain.rules.players", { counts: game.seats.join(", ") })} `}
    <a href={`/rules/${game.id}`}>{t("common.rules")}</a>
  </p>
);

export function WaysToStart({ game, ...on }: StartProps) {
  const [settings, setSettings] = useState(defaultTableSettings(game));
  const [asking, setAsking] = useState<{ whole: Game | undefined }>();
  const { attempt, error } = useAttempt();
  const mustSignIn = useMustSignIn();

  async function join(fields: Fields) {
    await ensureSession(fields);
    const ticket = await requestWithRetry<Ticket>("POST", "queue", { game: game.id, ...settings });
    setAsking(undefined);
    on.onQueued(ticket);
  }

  async function play() {
    // Only the game's own code says whether there is a look to choose. A search can start without one.
    const whole = await fetchGame(game.id).catch(() => undefined);
    if (needsName(me.get()) || whole?.LookPicker) setAsking({ whole });
    else await join({});
  }

  if (mustSignIn) return <SignInFirst />;
  // A game for one has nobody to wait for, and no seat for the computer.
  if (Math.max(...game.seats) === 1)
    return (
      <div class="stack start filled">
        <Button label={t("lobby.createTable")} tone="primary" onClick={on.onCreate} />
      </div>
    );
  return (
    <>
      <div class="stack start filled">
        <TableSettingsFields game={game} settings={settings} quick onChange={setSettings} />
        <ErrorMessage error={error} />
        <div class="row">
          <Button label={t("lobby.playNow")} tone="primary" onClick={() => attempt(play)} />
          <Button label={t("lobby.createTable")} onClick={on.onCreate} />
        </div>
        <PlayComputer game={game} mode={settings.mode} />
      </div>
      {asking && (
        <FormDialog
          title={game.title()}
          onClose={() => setAsking(undefined)}
          submit={t("lobby.findGame")}
          onSubmit={join}
        >
          <NameField />
          {asking.whole && <LookChoice game={asking.whole} of="seat" />}
        </FormDialog>
      )}
    </>
  );
}
