import type { Entrant } from "../../../api";
import { ActionButton } from "../../../components";
import { t } from "../../../i18n";
import { isLive } from "../tournament";
import type { LiveTournament } from "../useTournament";

export const isHeldBack = ({ status }: Entrant): boolean =>
  status === "waiting" || status === "pending" || status === "declined";

function wordsFor(tournament: LiveTournament, entrant: Entrant): [headline: string, note: string] {
  if (entrant.status === "declined") return [t("inbox.entry.declined"), t("registration.declinedNote")];
  if (!tournament.open_to_entry) {
    const headline = entrant.start_number ? "registration.placeGone" : "entrant.startedWithoutYou";
    return [t(headline), isLive(tournament) ? t("registration.noMorePlaces") : ""];
  }
  if (entrant.status === "pending") return [t("inbox.entry.pending"), t("registration.pendingNote")];
  const note = tournament.status === "entry" ? "registration.waitingNote" : "registration.waitingLateNote";
  return [t("registration.position", { position: entrant.position ?? 0 }), t(note)];
}

/** For someone who waits for a place or for approval, or was declined. */
export function HeldBack({ tournament, entrant }: { tournament: LiveTournament; entrant: Entrant }) {
  const [headline, note] = wordsFor(tournament, entrant);
  const waiting = entrant.status === "waiting";
  const hoping = tournament.open_to_entry && entrant.status !== "declined";
  const mustCheckIn = hoping && waiting && tournament.check_in && !entrant.checked_in && !entrant.start_number;
  const own = (action: string) => () => tournament.send(`entrants/${entrant.number}/${action}`);
  return (
    <>
      <div>
        <h2 aria-live="polite">{headline}</h2>
        <p>
          <bdi>{entrant.name}</bdi>
        </p>
        <p class="faint">{note}</p>
        {mustCheckIn && <p>{t("registration.checkInToMoveUp")}</p>}
      </div>
      {hoping && (
        <div class="row">
          {mustCheckIn && <ActionButton label={t("entrant.checkIn")} tone="primary" run={own("check-in")} />}
          <ActionButton
            label={t(waiting ? "registration.leaveList" : "entrant.withdraw")}
            warning={waiting && t("registration.leaveListWarning")}
            run={own("withdraw")}
          />
        </div>
      )}
    </>
  );
}
