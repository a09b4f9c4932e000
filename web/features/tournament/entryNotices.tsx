// What a player is told when their entry is not the one that they expect.

import { useEffect } from "preact/hooks";
import { type Entrant, type Entrants, me, type Tournament, useQuery } from "../../api";
import { t } from "../../i18n";
import { getPreference, setPreference } from "../../preferences";
import { isLive } from "./tournament";
import { useEntry } from "./useTournament";

/** The number of the entry that this browser had and has no longer, or 0. The server keeps no trace of a removed one. */
export function useLostEntry(tournament: Tournament | undefined): number {
  const [viewer, entrant] = [me.use()?.id, tournament?.you?.entrant];
  const key = (player: unknown) => `entry.${tournament?.id}.${player}`;
  useEffect(() => {
    if (entrant) setPreference(key(entrant.player), `${entrant.number}`);
  }, [entrant?.number, entrant?.player]);
  return tournament?.you && !entrant && isLive(tournament) ? Number(getPreference(key(viewer))) : 0;
}

export function LostEntry({ tournament, number }: { tournament: Tournament; number: number }) {
  const entrants = useEntry(tournament, number).answer?.entrants;
  if (!entrants) return null;
  const moved = entrants.some((entrant) => entrant.number === number);
  return (
    <div role="status">
      <h2>{t(moved ? "entrant.entryMoved" : "entrant.entryRemoved")}</h2>
      <p>
        {t(moved ? "entrant.entryMovedNote" : "entrant.entryRemovedNote")}{" "}
        {!moved && <a href={`/t/${tournament.id}/log`}>{t("entrant.seeWhy")}</a>}
      </p>
    </div>
  );
}

export function NamesakeNotice({ tournament, entrant }: { tournament: Tournament; entrant: Entrant }) {
  const namesakesIn = (list?: Entrants) =>
    list?.entrants.filter((other) => other.namesakes.includes(entrant.number)) ?? [];
  // Only those who have a namesake keep the list fresh, or every player would fetch it whenever anyone entered.
  const first = useQuery<Entrants>(`tournaments/${tournament.id}/entrants?entrant=${entrant.number}`).answer;
  const namesakes = namesakesIn(useEntry(tournament, namesakesIn(first).length > 0 && entrant.number).answer);
  if (!namesakes.length) return null;
  const onRoster = namesakes.some((other) => !other.player);
  return <p class="hint">{t(onRoster ? "entrant.nameOnRoster" : "entrant.nameShared")}</p>;
}
