import type { ComponentChildren } from "preact";
import { type ListedTournament, me, type Tournaments, useQuery } from "../../api";
import { Card } from "../../components";
import { ListRow } from "../lobby/ListRow";
import { tournamentSummary } from "./format";
import { TournamentBadge } from "./TournamentLabel";

const EVERY = 10_000;

/** The viewer's own tournaments, and the public ones that are not among them. */
export function useTournamentLists(limit: number) {
  const mine = useQuery<Tournaments>(me.use() ? "me/tournaments" : null, EVERY).answer?.tournaments ?? [];
  const { answer, error } = useQuery<Tournaments>(`tournaments?limit=${limit}`, EVERY);
  return { mine, others: answer?.tournaments.filter(({ id }) => !mine.some((own) => own.id === id)), error };
}

export function TournamentList(props: {
  title: string;
  tournaments: ListedTournament[] | undefined;
  empty?: string;
  children?: ComponentChildren;
}) {
  if (!props.tournaments?.length && !props.empty) return null;
  return (
    <Card title={props.title}>
      {props.tournaments?.length === 0 && <p class="faint">{props.empty}</p>}
      {Boolean(props.tournaments?.length) && (
        <ul class="listing">
          {props.tournaments?.map((tournament) => (
            <ListRow
              key={tournament.id}
              to={`/t/${tournament.id}`}
              game={tournament.game}
              title={<bdi>{tournament.name}</bdi>}
              about={tournamentSummary(tournament)}
            >
              <TournamentBadge tournament={tournament} />
            </ListRow>
          ))}
        </ul>
      )}
      {props.children}
    </Card>
  );
}
