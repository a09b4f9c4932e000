import type { ComponentChildren } from "preact";
import { me } from "../../api/session";
import { useAnswer } from "../../api/useQuery";
import { gameNamed } from "../../games";
import { billOf, names } from "./format";
import type { Listed } from "./shapes";

const EVERY = 10_000;

/** The viewer's own tournaments, and the public ones that are not among them. */
export function useListings(limit: number) {
  const mine =
    useAnswer<{ tournaments: Listed[] }>(me.use() ? "me/tournaments" : null, EVERY).answer?.tournaments ?? [];
  const { answer, error } = useAnswer<{ tournaments: Listed[] }>(`tournaments?limit=${limit}`, EVERY);
  return { mine, others: answer?.tournaments.filter(({ id }) => !mine.some((own) => own.id === id)), error };
}

export function Listing(props: {
  title: string;
  events: Listed[] | undefined;
  empty?: string;
  children?: ComponentChildren;
}) {
  if (!props.events?.length && !props.empty) return null;
  return (
    <section class="card stack" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.events?.length === 0 && <p class="faint">{props.empty}</p>}
      {Boolean(props.events?.length) && (
        <ul class="listing">
          {props.events?.map((event) => {
            const game = gameNamed(event.game);
            const inRound = event.status === "running" && event.format !== "arena" && event.round > 0;
            return (
              <li key={event.id}>
                <a href={`/t/${event.id}`}>
                  <span class="mark">{game && <game.Mark seat={0} />}</span>
                  <span>
                    <b>
                      <bdi>{event.name}</bdi>
                    </b>
                    <span class="faint">{billOf(event)}</span>
                  </span>
                  <span class="badge" data-status={event.status}>
                    {inRound ? names.round(event.round) : names[event.status]}
                  </span>
                </a>
              </li>
            );
          })}
        </ul>
      )}
      {props.children}
    </section>
  );
}
