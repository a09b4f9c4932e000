import { type Frame, me, requestWithRetry, sitDown } from "../../api";
import {
  Button,
  CopyLink,
  ErrorMessage,
  ensureSession,
  type Fields,
  Form,
  LookChoice,
  NameField,
  useAttempt,
} from "../../components";
import type { Game } from "../../games";
import { t } from "../../i18n";
import { AddBot } from "../bots/PlayComputer";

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
          <h2>{t("match.seatForYou")}</h2>
          <Form submit={t("match.sitDown")} onSubmit={sit}>
            <NameField />
            <LookChoice game={game} of="seat" />
          </Form>
        </>
      ) : (
        <>
          <h2>{t("match.waitingForMore", { count: free.length })}</h2>
          {free.includes(null) && <CopyLink label={t("match.inviteLink")} to={`/m/${frame.id}`} />}
        </>
      )}
      {mayFill && <AddBot match={frame.id} />}
      <ErrorMessage error={error} />
      {mayClose && (
        <Button
          label={t("match.closeTable")}
          tone="quiet danger"
          onClick={() => attempt(() => requestWithRetry("POST", `matches/${frame.id}/abandon`))}
        />
      )}
    </div>
  );
}
