/**
 * Overlays and embeds may stand inside another site's page. So they send no cookie, hold no form,
 * and never turn into another of our pages.
 */
export const embedded = /^\/(embed|overlay)\//.test(location.pathname) || self !== top;
