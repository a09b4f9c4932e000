// Times of day, in the reader's own zone.

import { useEffect, useState } from "preact/hooks";
import { language } from "../../../i18n";
import { steadyNow } from "../../../steadyClock";

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** It names the zone, since the opponent's may be another. */
export const timeName = (ms: number): string =>
  new Date(ms).toLocaleString(language(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    ...(Math.abs(ms - Date.now()) > 180 * 86_400_000 && { year: "numeric" }),
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

export const ownZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");

/** As a `datetime-local` field holds it. */
export const toField = (ms: number | null): string =>
  ms ? new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16) : "";

/** Null unless it is a whole date since 1970. While a year is being typed, it is not. */
export const fromField = (typed = ""): number | null => Math.max(0, new Date(typed).getTime()) || null;

/** By the calendar, so that 19:00 stays 19:00 when summer time begins or ends. */
export function daysLater(ms: number, days: number): number {
  const date = new Date(ms);
  return date.setDate(date.getDate() + days);
}

/** Whether that time of `steadyNow()` has come. */
export function useHasPassed(at: number): boolean {
  const [, wake] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => wake(at), Math.min(at - steadyNow() + 50, LONGEST_TIMEOUT));
    return () => clearTimeout(timer);
  }, [at]);
  return at <= steadyNow();
}
