import { useState } from "preact/hooks";
import { me, type OpenedMatch, type Player, randomText, requestWithRetry, savedLook, sitDown } from "../../api";
import {
  Checkbox,
  ensureSession,
  type Fields,
  FormDialog,
  LookChoice,
  NameField,
  RadioGroup,
  Select,
} from "../../components";
import { type GameDescription, isDuel, useGame } from "../../games";
import { t } from "../../i18n";
import { formatDuration } from "../../i18n/durations";
import { navigate } from "../../router";
import { defaultTableSettings, GameChoice, TableSettingsFields } from "./TableSettings";

const DELAYS = [0, 15, 30, 60, 120, 300, 900];

const usualSeats = ({ seats }: GameDescription): number => seats.find((count) => count > 1) ?? 1;

/** With a `rival`, a seat is held for them. */
export function NewTable(props: { game: GameDescription; rival?: Player; onClose(): void }) {
  const [game, setGame] = useState(props.game);
  const [settings, setSettings] = useState(defaultTableSettings(game));
  const [seats, setSeats] = useState(usualSeats(game));
  const [seat, setSeat] = useState<number | null>(null);
  const [unlisted, setUnlisted] = useState(false);
  const [delay, setDelay] = useState(0);
  const { rival } = props;
  const { game: whole } = useGame(game.id);
  const ownQuestion = whole?.firstSeatQuestion?.();
  const choosesSeat = seats === 2 && (isDuel(game) || ownQuestion);

  function changeGame(chosen: GameDescription) {
    setGame(chosen);
    setSettings(defaultTableSettings(chosen));
    setSeats(usualSeats(chosen));
  }

  async function open(fields: Fields) {
    await ensureSession(fields);
    const own = choosesSeat ? (seat ?? Math.floor(Math.random() * seats)) : undefined;
    const held = rival && (own === 1 ? [rival.id, me.get()?.id] : [me.get()?.id, rival.id]);
    const { id } = await requestWithRetry<OpenedMatch>("POST", "matches", {
      game: game.id,
      seats,
      options: { mode: settings.mode },
      clock: settings.clock,
      private: unlisted,
      spectator_delay: delay,
      reserved: held && Array.from({ length: seats }, (_, index) => held[index] ?? null),
      look: savedLook("table", game.id),
      key: randomText(),
    });
    await sitDown(id, own);
    navigate(`/m/${id}`);
  }

  return (
    <FormDialog
      title={rival ? t("lobby.challenge", { name: rival.name }) : t("lobby.newTable")}
      onClose={props.onClose}
      submit={t("lobby.openTable")}
      onSubmit={open}
    >
      <NameField />
      <GameChoice value={game} onChange={changeGame} />
      {game.seats.length > 1 && (
        <RadioGroup
          label={t("lobby.seatCount")}
          options={game.seats.map((n) => [n, `${n}`])}
          value={seats}
          onChange={setSeats}
        />
      )}
      <TableSettingsFields game={game} settings={settings} onChange={setSettings} />
      {choosesSeat && (
        <RadioGroup
          label={ownQuestion ?? t("lobby.firstSeatQuestion")}
          options={[
            [0, t(ownQuestion ? "lobby.firstSeatMe" : "lobby.firstSeatMine")],
            [1, t("lobby.firstSeatOpponent")],
            [null, t("lobby.firstSeatRandom")],
          ]}
          value={seat}
          onChange={setSeat}
        />
      )}
      {whole && <LookChoice key={`seat ${game.id}`} game={whole} of="seat" />}
      {whole && <LookChoice key={`table ${game.id}`} game={whole} of="table" />}
      <Select
        label={t("settings.label.spectator_delay")}
        options={DELAYS.map((seconds) => [seconds, seconds ? formatDuration(seconds) : t("lobby.noDelay")])}
        value={delay}
        onChange={setDelay}
      />
      <Checkbox label={t("settings.label.private")} checked={unlisted} onChange={setUnlisted} />
    </FormDialog>
  );
}
