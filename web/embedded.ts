/**
 * Overlays and embeds may stand inside another site's page. So they send no cookie, hold no form,
 * and never turn into another of our pages. The hall screen is as public as they are.
 */
export const embedded = /^\/(embed|overlay|hall)\//.test(location.pathname) || self !== top;
