import { useEffect } from "preact/hooks";
import { type Frame, type MatchLabels, type Overruled, useQuery } from "../../api";
import { t } from "../../i18n";
import { resultText } from "../../i18n/format";

const HEARD_WITHIN = 2000;

/** Why a bracket and one of its games show different results. */
export function overruledText({ seats, places }: Overruled): string {
  if (!places) return t("overruled.annulled");
  const names = seats.map((seat) => seat.name);
  const ranks = places.map((place) => place ?? places.length);
  return t("overruled.changed", { result: resultText(ranks, names, null) });
}

/** On a game that a ruling has decided. */
export function OverruledNote({ frame }: { frame: Frame }) {
  const route = `tournaments/${encodeURIComponent(frame.tournament ?? "")}/labels?match=${encodeURIComponent(frame.id)}`;
  const { answer, refresh } = useQuery<MatchLabels>(route);
  // The tournament hears of a ruling a moment after the table does.
  useEffect(() => {
    const timer = setTimeout(refresh, HEARD_WITHIN);
    return () => clearTimeout(timer);
  }, []);
  const note = answer?.overruled?.[0];
  return note ? (
    <p class="hint">
      <bdi>{overruledText(note)}</bdi> <a href={`/t/${frame.tournament}/bracket`}>{t("tournament.tab.bracket")}</a>
    </p>
  ) : null;
}
