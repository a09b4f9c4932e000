import { Problem } from "../api";
import type { Game } from "../games";
import { DEFAULT_LANGUAGE, language, t, tIfKnown } from ".";

/** The API gives many limits the reason `too_many`, and only its `params` tell this one apart. */
export const causeOf = ({ code, reason, params }: Problem): string =>
  reason === "too_many" && params.tournaments ? "too_many_tournaments" : reason || code;

export function explain(error: unknown, game?: Game): string {
  if (!(error instanceof Problem)) return t("error.internal");
  const known = (name: string) => tIfKnown(`error.${name}`, error.params);
  // The server's own detail is in English.
  const readsDetail = language() === DEFAULT_LANGUAGE;
  const unknown = (readsDetail && error.message) || t("error.internal");
  if (error.code === "banned") return `${t("error.banned")} ${error.params.why ?? ""}`;
  if (error.code === "too_fast" && error.retryAfter && !known(error.reason))
    return t("common.tooFast", { seconds: error.retryAfter });
  // Only the server's own words say which setting is at fault.
  if (error.code === "bad_tournament" && readsDetail) return known(error.reason) ?? unknown;
  return game?.explain(error) ?? known(causeOf(error)) ?? known(error.code) ?? unknown;
}
