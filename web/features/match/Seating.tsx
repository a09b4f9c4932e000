import { requestWithRetry } from "../../api/request";
import { sitDown } from "../../api/seats";
import { me } from "../../api/session";
import type { Frame } from "../../api/shapes";
import { CopyLink } from "../../components/CopyLink";
import { ErrorMessage, type Fields, Form, useAttempt } from "../../components/forms";
import { LookChoice } from "../../components/LookChoice";
import { ensureSession, NameField } from "../../components/NameField";
import type { Game } from "../../games/game";
import { counted, phrasebook } from "../../i18n";
import { AddBot } from "../bots/PlayComputer";

const words = phrasebook({
  invited: ["There is a seat for you", "Для вас есть место"],
  sit: ["Sit down", "Сесть за стол"],
  waiting: [
    (n: number) => `Waiting for ${counted(n, "more player", "more players")}`,
    (n: number) => `Ждём ещё ${counted(n, "игрока", "игроков", "игроков")}`,
  ],
  invite: ["Send this link to invite someone", "Отправьте ссылку, чтобы пригласить"],
  close: ["Close the table", "Закрыть стол"],
});

export function Seating({ game, frame }: { game: Game; frame: Frame }) {
  const player = me.use();
  const { attempt, error } = useAttempt();
  const free = frame.players.flatMap((taken, seat) => (taken ? [] : [frame.reserved?.[seat] ?? null]));
  const mayClose = !frame.tournament && frame.creator !== null && (frame.you !== null || frame.creator === player?.id);
  const mayFill = mayClose && !frame.rated && free.includes(null);

  async function sit(fields: Fields) {
    await ensureSession(fields);
    await sitDown(frame.id);
  }

  return (
    <div class="card stack">
      {frame.you === null && free.some((holder) => holder === null || holder === player?.id) ? (
        <>
          <h2>{words.invited}</h2>
          <Form submit={words.sit} onSubmit={sit}>
            <NameField />
            <LookChoice game={game} of="seat" />
          </Form>
        </>
      ) : (
        <>
          <h2>{words.waiting(free.length)}</h2>
          {free.includes(null) && <CopyLink label={words.invite} to={`/m/${frame.id}`} />}
        </>
      )}
      {mayFill && <AddBot match={frame.id} />}
      <ErrorMessage error={error} />
      {mayClose && (
        <button
          type="button"
          class="button quiet danger"
          onClick={() => attempt(() => requestWithRetry("POST", `matches/${frame.id}/abandon`))}
        >
          {words.close}
        </button>
      )}
    </div>
  );
}
