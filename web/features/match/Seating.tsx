import { type Frame, isSlow, me, onOurClock, requestWithRetry, sitDown, tournamentsAway } from "../../api";
import {
  ActionButton,
  Button,
  CopyLink,
  ErrorMessage,
  ensureSession,
  type Fields,
  Form,
  LookChoice,
  NameField,
  SignInFirst,
  useAttempt,
} from "../../components";
import type { Game } from "../../games";
import { listed, t } from "../../i18n";
import { navigate } from "../../router";
import { AddBot } from "../bots/PlayComputer";
import { Countdown } from "../tournament/Countdown";
import { isStranger } from "./strangers";

let givenUp: string | undefined;

/** Everyone else at that table is taken on to the one that opens in its place. */
export const hasGivenUp = (match: string): boolean => match === givenUp;

export function Seating({ game, frame, expected }: { game: Game; frame: Frame; expected: string[] }) {
  const player = me.use();
  const held = tournamentsAway.use() && Boolean(frame.tournament);
  const { attempt, error } = useAttempt();
  const free = frame.players.flatMap((taken, seat) => (taken ? [] : [frame.reserved?.[seat] ?? null]));
  const awaited = expected.filter(Boolean);
  const mayClose = !frame.tournament && frame.creator !== null && (frame.you !== null || frame.creator === player?.id);
  const mayDecline = !frame.tournament && frame.creator !== null && free.includes(player?.id ?? "") && !mayClose;
  const stranger = frame.you !== null && isStranger(frame, frame.you);
  const mayFill = mayClose && !frame.rated && free.includes(null) && (frame.private || !stranger);

  async function leave() {
    givenUp = frame.id;
    await requestWithRetry("POST", `matches/${frame.id}/abandon`);
    navigate("/");
  }

  async function sit(fields: Fields) {
    await ensureSession(fields);
    await sitDown(frame.id);
  }

  return (
    <div class="card stack">
      {frame.you === null && free.some((holder) => holder === null || holder === player?.id) ? (
        <>
          <h2>{t("match.seatForYou")}</h2>
          <SignInFirst>
            <Form submit={t("match.sitDown")} onSubmit={sit}>
              <NameField />
              <LookChoice game={game} of="seat" />
            </Form>
          </SignInFirst>
        </>
      ) : (
        <>
          <h2>
            {awaited.length === free.length
              ? t("match.waitingToSit", { names: listed(awaited) })
              : t("match.waitingForMore", { count: free.length })}
          </h2>
          {free.includes(null) && <CopyLink label={t("match.inviteLink")} to={`/m/${frame.id}`} />}
        </>
      )}
      {frame.you !== null && isSlow(frame.clock) && <p class="faint">{t("match.slowSeating")}</p>}
      {held && <p class="hint">{t("match.seatingWaits")}</p>}
      {!held && frame.seating_deadline && free.some(Boolean) && (
        <p>
          <Countdown label={t("match.seatingCloses")} to={onOurClock(frame.seating_deadline)} />
          {frame.tournament && `. ${t("match.absentForfeit")}`}
        </p>
      )}
      {mayFill && <AddBot match={frame.id} />}
      <ErrorMessage error={error} />
      {stranger && <ActionButton label={t("match.leaveTable")} warning={t("match.leavingIsFinal")} run={leave} />}
      {(mayClose || mayDecline) && !stranger && (
        <Button
          label={t(mayDecline ? "rematch.decline" : "match.closeTable")}
          tone="quiet danger"
          onClick={() => attempt(() => requestWithRetry("POST", `matches/${frame.id}/abandon`))}
        />
      )}
    </div>
  );
}
