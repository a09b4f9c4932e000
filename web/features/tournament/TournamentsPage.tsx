import { useEffect, useState } from "preact/hooks";
import { me } from "../../api";
import { ErrorMessage, Field, LinkButton, Select } from "../../components";
import { t } from "../../i18n";
import { gameChoices } from "../../i18n/format";
import { useTitle } from "../../router";
import { TournamentList, usePagedTournaments } from "./TournamentList";

const STATUSES = ["entry", "running", "finished", "final", "cancelled"] as const;
const TYPING_PAUSE = 300;

const gameIn = (asked: string | null) => (asked && /^[a-z][\w-]{0,31}$/.test(asked) ? asked : "");

/** The filters are in the address, so that going back to the list finds them again. */
function useFilters() {
  const asked = new URLSearchParams(location.search);
  const [filters, setFilters] = useState({
    name: asked.get("name") ?? "",
    game: gameIn(asked.get("game")),
    status: STATUSES.find((status) => status === asked.get("status")) ?? "",
  });
  const typed = `${new URLSearchParams(Object.entries(filters).filter(([, value]) => value))}`;
  const [query, setQuery] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => {
      setQuery(typed);
      history.replaceState(history.state, "", `${location.pathname}${typed && "?"}${typed}`);
    }, TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  return {
    filters,
    query,
    change: (changed: Partial<typeof filters>) => setFilters((old) => ({ ...old, ...changed })),
  };
}

export function TournamentsPage() {
  const { filters, query, change } = useFilters();
  const mine = usePagedTournaments(me.use() ? `me/tournaments?limit=10&${query}` : null);
  const listed = usePagedTournaments(`tournaments?limit=30&${query}`);
  const others = listed.tournaments?.filter(({ id }) => !mine.tournaments?.some((own) => own.id === id));
  const any: [string, string] = ["", t("archive.any")];
  useTitle(t("common.tournaments"));
  return (
    <div class="stack reading">
      <div class="row spread">
        <h1>{t("common.tournaments")}</h1>
        <LinkButton label={t("tournament.newTournament")} tone="primary" href="/t/new" />
      </div>
      <search class="tournament-search">
        <Field
          label={t("tournament.findByName")}
          type="search"
          maxLength={200}
          value={filters.name}
          onInput={(typed) => change({ name: typed.currentTarget.value })}
        />
        <Select
          label={t("tournament.filterGame")}
          options={[any, ...gameChoices(filters.game)]}
          value={filters.game}
          onChange={(game) => change({ game })}
        />
        <Select
          label={t("tournament.filterStatus")}
          options={[any, ...STATUSES.map((status): [string, string] => [status, t(`tournament.status.${status}`)])]}
          value={filters.status}
          onChange={(status) => change({ status })}
        />
      </search>
      <ErrorMessage error={listed.error ?? mine.error} />
      <TournamentList title={t("common.yourTournaments")} tournaments={mine.tournaments} more={mine.more} />
      <TournamentList
        title={t("tournament.publicTournaments")}
        tournaments={others}
        more={listed.more}
        empty={
          mine.tournaments?.length
            ? t(query ? "tournament.noOtherFound" : "tournament.nonePlanned")
            : t(query ? "tournament.noneFound" : "tournament.noneYet")
        }
      />
    </div>
  );
}
