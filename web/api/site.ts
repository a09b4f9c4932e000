import { createStore } from "../store";
import type { SiteSummary } from "./schema";

export const DEFAULT_SITE: SiteSummary = {
  name: null,
  contact: [],
  has_privacy: false,
  guests_open: true,
  signups_open: true,
};

/** What the site's admins have set. It comes with the session. */
export const site = createStore(DEFAULT_SITE);

export const siteName = (): string => site.get().name ?? "fairtable";
