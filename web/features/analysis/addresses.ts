// A position in the analysis board's address, with `_` for each space.

export const hashOf = (position: string): string =>
  `#${position.replace(/[%_+&]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`).replaceAll(" ", "_")}`;

export const analysisUrl = (game: string, position: string): string => `/analysis?game=${game}${hashOf(position)}`;

export const positionIn = (hash: string): string | undefined =>
  new URLSearchParams(`position=${hash.slice(1).replaceAll("_", " ")}`).get("position")?.trim();
