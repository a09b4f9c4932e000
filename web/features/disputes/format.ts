import type { ListedCase, PasswordReset } from "../../api";
import { language, listed, t, tIfKnown } from "../../i18n";
import { formatDuration } from "../../i18n/durations";
import { dateOf, resultText } from "../../i18n/format";
import type { Proposal } from "./case";

export const namesOf = (dispute: ListedCase): string[] =>
  dispute.players.map((player) => player?.name || t("disputes.absentPlayer"));

export const secondsOf = (ms: number): string => formatDuration(ms / 1000);

export const timeOf = (ms: number, withDay = false): string =>
  new Date(ms).toLocaleString(language(), {
    ...(withDay && { day: "numeric", month: "short" }),
    hourCycle: "h23",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 3,
  });

export const resetText = ({ at, by }: PasswordReset): string =>
  by
    ? t("evidence.resetByAdmin", { name: by.name, when: dateOf(at) })
    : t("evidence.resetByHost", { when: dateOf(at) });

/** A ruling in one line. On appeal, to dismiss is to uphold. */
export function rulingSummary({ kind, places, seats, seconds }: Proposal, names: string[], onAppeal: boolean): string {
  if (kind === "dismiss" && onAppeal) return t("ruling.upheld");
  if (kind === "add_time" && seats && seconds) {
    return `${t("ruling.outcome.add_time")}: ${listed(seats.map((seat) => names[seat] ?? ""))}, +${secondsOf(seconds * 1000)}`;
  }
  return rulingOutcome(kind, places, names);
}

/** What a ruling decides, with the result if it sets one. Someone who never came has no place. */
export function rulingOutcome(kind: string, given: (number | null)[] | null | undefined, names: string[]): string {
  if (kind !== "result" || !given) return tIfKnown(`ruling.outcome.${kind}`) ?? kind;
  const places = given.map((place) => place ?? 0);
  const order = [...new Set(places.filter(Boolean))]
    .sort((one, other) => one - other)
    .map((place) => `${t("result.place", { place })} — ${listed(names.filter((_, seat) => places[seat] === place))}`);
  return `${t("ruling.outcome.result")}: ${places.length > 2 ? order.join("; ") : resultText(places, names, null)}`;
}

/** The host words these reasons itself, and a record holds them in English. */
const HOST_REASONS = new Map<string, "branchCorrected" | "replayWithdrawn" | "leftIdle" | "neverMoved" | "gameFailed">([
  ["An earlier result in the bracket was corrected.", "branchCorrected"],
  ["A later ruling on the first game withdrew this replay.", "replayWithdrawn"],
  ["The code of this game failed, so the match could not go on.", "gameFailed"],
  ["Nobody moved for 30 days.", "leftIdle"],
  ["A player sat down and never moved, so the table was opened again.", "neverMoved"],
]);

export function rulingReason(why: string): string {
  const known = HOST_REASONS.get(why);
  return known ? t(`ruling.reason.${known}`) : why;
}
