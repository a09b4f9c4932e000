// Lengths of time, in the words that people use.

import { t } from ".";

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = [
  ["time.d", DAY, Infinity],
  ["time.h", HOUR, 24],
  ["time.min", MINUTE, 60],
  ["time.s", 1, 60],
] as const;

/** Such as "90 s", "1 h 30 min" or "3 days". */
export function formatDuration(seconds: number): string {
  if (seconds < 2 * MINUTE && seconds !== MINUTE) return t("time.s", { count: Math.round(seconds * 100) / 100 });
  const whole = Math.round(seconds);
  if (whole % DAY === 0) return t("time.days", { count: whole / DAY });
  return UNITS.flatMap(([unit, size, most]) => {
    const count = Math.floor(whole / size) % most;
    return count ? [t(unit, { count })] : [];
  }).join(" ");
}

/** For an hour or more on a clock: "2 d 5 h", "23 h" or "5 h 12 min". It never shows more than there is. */
export function formatLongTimeLeft(seconds: number): string {
  const step = seconds >= 10 * HOUR ? HOUR : MINUTE;
  return formatDuration(Math.floor(seconds / step) * step);
}
