import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type ListedTournament, me, request, type Tournaments, useQuery } from "../../api";
import { ActionButton, Badge, Card } from "../../components";
import { t } from "../../i18n";
import { ListRow } from "../lobby/ListRow";
import { tournamentSummary } from "./format";
import { TournamentBadge } from "./TournamentLabel";
import { isLive } from "./tournament";

const EVERY = 10_000;
const INVITATIONS_SHOWN = 3;

type Listed = ListedTournament & { invited?: boolean };

const listedIn = (page: Tournaments | undefined): Listed[] | undefined =>
  page?.tournaments.map((one) => ({ ...one, invited: page.invitations.includes(one.id) }));

/** The viewer's own tournaments that are to come or under way, and the first public ones that are not among them. */
export function useTournamentLists(limit: number) {
  const own = listedIn(useQuery<Tournaments>(me.use() ? "me/tournaments" : null, EVERY).answer) ?? [];
  const live = own.filter(isLive);
  const mine = [
    ...live.filter((one) => !one.invited),
    ...live.filter((one) => one.invited).slice(0, INVITATIONS_SHOWN),
  ];
  const { answer } = useQuery<Tournaments>(`tournaments?limit=${Math.min(100, limit + mine.length)}`, EVERY);
  return { mine, others: answer?.tournaments.filter(({ id }) => !mine.some((one) => one.id === id)).slice(0, limit) };
}

/** A list that grows a page at a time. Until it does, it is kept fresh. */
export function usePagedTournaments(route: string | null) {
  const [grown, setGrown] = useState<Tournaments & { route: string | null }>();
  const longer = grown?.route === route ? grown : undefined;
  const first = useQuery<Tournaments>(route, longer ? undefined : EVERY);
  const { tournaments, invitations = [], next } = longer ?? first.answer ?? {};
  async function more() {
    const page = await request<Tournaments>("GET", `${route}&before=${next}`);
    // One that has moved on since the last page would come twice.
    const byId = new Map([...(tournaments ?? []), ...page.tournaments].map((one) => [one.id, one]));
    setGrown({
      route,
      tournaments: [...byId.values()],
      invitations: [...invitations, ...page.invitations],
      next: page.next,
    });
  }
  return { tournaments: listedIn(longer ?? first.answer), more: next ? more : undefined, error: first.error };
}

export function TournamentList(props: {
  title: string;
  tournaments: Listed[] | undefined;
  empty?: string;
  more?: (() => Promise<void>) | undefined;
  children?: ComponentChildren;
}) {
  if (!props.tournaments?.length && !props.empty && !props.more) return null;
  return (
    <Card title={props.title}>
      {props.tournaments?.length === 0 && !props.more && <p class="faint">{props.empty}</p>}
      {Boolean(props.tournaments?.length) && (
        <ul class="listing">
          {props.tournaments?.map((tournament) => (
            <ListRow
              key={tournament.id}
              to={`/t/${tournament.id}`}
              game={tournament.game}
              title={<bdi>{tournament.name}</bdi>}
              wraps
              about={tournamentSummary(tournament)}
            >
              {tournament.invited ? (
                <Badge status="entry" label={t("staff.invitation")} />
              ) : (
                <TournamentBadge tournament={tournament} />
              )}
            </ListRow>
          ))}
        </ul>
      )}
      {props.more && (
        <div class="row">
          <ActionButton label={t("tournament.showMore")} run={props.more} />
        </div>
      )}
      {props.children}
    </Card>
  );
}
