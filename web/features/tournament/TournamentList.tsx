import type { ComponentChildren } from "preact";
import { type ListedTournament, me, type Tournaments, useQuery } from "../../api";
import { Card } from "../../components";
import { gameNamed } from "../../games";
import { t } from "../../i18n";
import { tournamentSummary } from "./format";
import { traits } from "./tournament";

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
          {props.tournaments?.map((tournament) => {
            const game = gameNamed(tournament.game);
            const inRound = tournament.status === "running" && traits(tournament).in_rounds && tournament.round > 0;
            return (
              <li key={tournament.id}>
                <a href={`/t/${tournament.id}`}>
                  <span class="mark">{game && <game.Mark seat={0} />}</span>
                  <span>
                    <b class="one-line">
                      <bdi>{tournament.name}</bdi>
                    </b>
                    <span class="faint">{tournamentSummary(tournament)}</span>
                  </span>
                  <span class="badge" data-status={tournament.status}>
                    {inRound
                      ? t("tournament.roundNumber", { number: tournament.round })
                      : t(`tournament.status.${tournament.status}`)}
                  </span>
                </a>
              </li>
            );
          })}
        </ul>
      )}
      {props.children}
    </Card>
  );
}
