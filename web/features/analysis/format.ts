import { language } from "../../i18n";

export const percent = (share: number): string => share.toLocaleString(language(), { style: "percent" });

/** Shares in whole hundredths that add up: 0.525 and 0.475 would each round upwards. */
export function wholeShares(shares: number[]): number[] {
  const upTo = (end: number) => Math.round(100 * shares.slice(0, end).reduce((sum, share) => sum + share, 0));
  return shares.map((_, seat) => (upTo(seat + 1) - upTo(seat)) / 100);
}
