// A tournament's rules of entry, in words.

import type { Tournament } from "../../../api";
import { dotted, t } from "../../../i18n";
import { timeName } from "../dates/times";
import type { Settings } from "../tournament";

export function ratingRange(least: number, most: number): string {
  if (least && most) return t("registration.ratingsBetween", { least: `${least}`, most: `${most}` });
  return least
    ? t("registration.ratingsFrom", { least: `${least}` })
    : t("registration.ratingsUpTo", { most: `${most}` });
}

/** Those about who may enter. They do not apply to a personal link. */
export function eligibility(settings: Settings): string[] {
  const { min_rating: least, max_rating: most } = settings;
  const unrated = t(settings.admit_unrated ? "registration.unratedToo" : "registration.noUnrated");
  return [
    settings.accounts_only && t("settings.label.accounts_only"),
    Boolean(least || most) && `${ratingRange(least, most)}, ${unrated}`,
    settings.approval && t("settings.label.approval"),
  ].filter((rule): rule is string => settings.entry === "open" && Boolean(rule));
}

export function entryRules(settings: Settings): string[] {
  const closes = settings.entry === "open" && settings.entry_closes_at;
  return [
    ...(settings.max_entrants ? [t("registration.places", { count: settings.max_entrants })] : []),
    ...(closes ? [closingWords(closes)] : []),
    ...eligibility(settings),
  ];
}

/** For the list of settings, which leaves out a line with nothing to say. */
export function registrationFacts(settings: Settings) {
  const open = settings.entry === "open";
  const yes = (so: boolean | number) => open && so && t("tournament.yes");
  const ranged = open && Boolean(settings.min_rating || settings.max_rating);
  return {
    max_entrants: settings.max_entrants,
    entry_closes_at: open && settings.entry_closes_at && timeName(settings.entry_closes_at),
    approval: yes(settings.approval),
    accounts_only: yes(settings.accounts_only),
    min_rating: open && settings.min_rating,
    max_rating: open && settings.max_rating,
    admit_unrated: ranged && t(settings.admit_unrated ? "tournament.yes" : "tournament.no"),
  };
}

export const closingWords = (at: number | null): string =>
  at ? t("registration.closesAt", { time: timeName(at) }) : "";

export function placesWords({ max_entrants: most, registration: { free_places: free, waiting } }: Tournament): string {
  if (free === null) return "";
  const places = free ? t("registration.freePlaces", { free, most }) : t("registration.full", { most });
  return dotted(places, waiting > 0 && t("registration.waitingCount", { count: waiting }));
}

/** What a director should know before starting. */
export const heldBackWords = ({ registration: { waiting, pending } }: Tournament): string =>
  [
    pending > 0 && t("registration.pendingCount", { count: pending }),
    waiting > 0 && t("registration.waitersAtStart", { count: waiting }),
  ]
    .filter(Boolean)
    .join(" ");
