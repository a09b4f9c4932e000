import { type Frame, me, onOurClock, requestWithRetry, sitDown } from "../../api";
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
import { listed, t } from "../../i18n";
import { AddBot } from "../bots/PlayComputer";
import { Countdown } from "../tournament/Countdown";

export function Seating({ game, frame, expected }: { game: Game; frame: Frame; expected: string[] }) {
  const player = me.use();
  const { attempt, error } = useAttempt();
  const free = frame.players.flatMap((taken, seat) => (taken ? [] : [frame.reserved?.[seat] ?? null]));
  const awaited = expected.filter(Boolean);
  const mayClose = !frame.tournament && frame.creator !== null && (frame.you !== null || frame.creator === player?.id);
  const mayDecline = !frame.tournament && frame.creator !== null && free.includes(player?.id ?? "") && !mayClose;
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
          <h2>
            {awaited.length === free.length
              ? t("match.waitingFor", { names: listed(awaited) })
              : t("match.waitingForMore", { count: free.length })}
          </h2>
          {free.includes(null) && <CopyLink label={t("match.inviteLink")} to={`/m/${frame.id}`} />}
        </>
      )}
      {frame.seating_deadline && free.some(Boolean) && (
        <p>
          <Countdown label={t("match.seatingCloses")} to={onOurClock(frame.seating_deadline)} />
          {frame.tournament && `. ${t("match.absentForfeit")}`}
        </p>
      )}
      {mayFill && <AddBot match={frame.id} />}
      <ErrorMessage error={error} />
      {(mayClose || mayDecline) && (
        <Button
          label={t(mayDecline ? "rematch.decline" : "match.closeTable")}
          tone="quiet danger"
          onClick={() => attempt(() => requestWithRetry("POST", `matches/${frame.id}/abandon`))}
        />
      )}
    </div>
  );
}
