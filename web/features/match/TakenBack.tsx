import type { Frame, Tournament } from "../../api";
import { t, tIfKnown } from "../../i18n";
import { useTournament } from "../tournament/useTournament";

export function closedText({ reason, why }: NonNullable<Frame["closed"]>): string {
  const what = tIfKnown(`match.closed.${reason}`) ?? t("match.closed.other");
  return why ? t("match.closed.because", { what, why }) : `${what}.`;
}

/** A match that its tournament has taken back, and why. */
export function TakenBack({ frame, id, party }: { frame: Frame; id: string; party: boolean }) {
  const { tournament } = useTournament(id);
  const { closed } = frame;
  if (!closed) return null;
  return (
    <div class="card stack filled">
      <h2>{t("match.status.abandoned")}</h2>
      <p role="status">
        <bdi>{(party && closed.reason === "withdrawn" && forfeitText(frame, tournament)) || closedText(closed)}</bdi>
      </p>
    </div>
  );
}

function forfeitText(frame: Frame, tournament: Tournament | undefined): string {
  const status = tournament?.you?.entrant?.status;
  if (!status) return "";
  if (status === "withdrawn" || status === "disqualified") return t("match.closed.youLeft");
  return frame.players.length === 2 ? t("match.closed.opponentLeft") : "";
}
