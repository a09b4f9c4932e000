// How a match stands, in a line, for the person who is looking at it.

import type { Frame } from "../../api";
import { listed, t } from "../../i18n";
import { resultText } from "../../i18n/format";

export interface Viewer {
  /** Taken, or only held for them. */
  seat: number | null;
  yourTurn: boolean;
  sending: boolean;
  /** They have left a game that goes on. */
  out: boolean;
}

/** A table that never filled has a result only in a tournament, and only if nobody plays on at a new one. */
export const placesThatCount = (frame: Frame): number[] | null =>
  frame.players.every(Boolean) || (frame.tournament && !frame.next) ? frame.places : null;

export function headlineOf(frame: Frame, names: string[], viewer: Viewer): string {
  if (frame.closed) return t("match.status.abandoned");
  if (frame.reason === "ruling" && !frame.places && !frame.players.every(Boolean)) return t("ruling.outcome.annul");
  if (frame.status === "playing") return whilePlaying(frame, names, viewer);
  if (frame.status !== "over") return t(`match.status.${frame.status}`);
  if (frame.reason !== "forfeit") return resultText(frame.places, names, viewer.seat);
  const winner = placesThatCount(frame)?.indexOf(1);
  if (winner === undefined) return t(frame.next ? "match.forfeit.playOn" : "match.forfeit.notPlayed");
  if (viewer.seat === null) return t("match.forfeit.winner", { name: names[winner] ?? "" });
  return t(viewer.seat === winner ? "match.forfeit.youWin" : "match.forfeit.youLose");
}

function whilePlaying(frame: Frame, names: string[], { yourTurn, sending, out }: Viewer): string {
  if (yourTurn) return t("match.yourTurn");
  if (sending) return t("match.sendingMove");
  if (out) return t("match.youAreOut");
  const awaited = frame.to_act.map((seat) => names[seat] ?? "");
  return awaited.length ? t("match.waitingFor", { names: listed(awaited) }) : t("match.oneMoment");
}

/** Who let the seating time run out; "" if the table closed for another reason. */
export function absenceIn(frame: Frame, names: string[], seat: number | null): string {
  if (frame.reason !== "forfeit") return "";
  if (seat !== null && !frame.players[seat]) return t("match.forfeit.youWereAbsent");
  return t("match.forfeit.absent", { names: listed(names.filter((_, other) => !frame.players[other])) });
}
