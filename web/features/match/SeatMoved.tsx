import type { Frame } from "../../api";
import { LinkButton } from "../../components";
import { t } from "../../i18n";

/** Whether the reader's seat has passed to someone else. Under a delay, the frames may still name them. */
export function seatHasMoved(frames: Frame[], reader: string | undefined): boolean {
  const newest = frames.at(-1);
  if (!reader || !newest?.tournament || newest.you !== null) return false;
  if (newest.players.some((player) => player?.id === reader)) return true;
  return !newest.reserved?.includes(reader) && frames.some((frame) => frame.reserved?.includes(reader));
}

export function SeatMoved({ tournament }: { tournament: string }) {
  return (
    <div class="card stack filled">
      <h2>{t("match.moved.title")}</h2>
      <p role="status">{t("match.moved.wayBack")}</p>
      <LinkButton label={t("tournament.backToTournament")} tone="primary" href={`/t/${tournament}`} />
    </div>
  );
}
