// What this browser remembers. Storage can be switched off, and the page must work without it.

import { embedded } from "./embedded";

// An overlay or an embed has no switches, so its address gives the theme and the language.
const forThisVisit = new Map<string, string>(embedded ? new URLSearchParams(location.search) : []);

export function getPreference(name: string): string | null {
  try {
    return forThisVisit.get(name) ?? localStorage.getItem(`fairtable.${name}`);
  } catch {
    return null;
  }
}

export function setPreference(name: string, value: string): void {
  forThisVisit.set(name, value);
  try {
    localStorage.setItem(`fairtable.${name}`, value);
  } catch {
    // It is still kept for this visit.
  }
}

export const reducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;
