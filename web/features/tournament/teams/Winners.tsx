import type { Winners as Answer, Named, Tournament } from "../../../api";
import { listed, t } from "../../../i18n";
import { useTournamentQuery } from "../useTournament";

/** A first place that very many share, as when nobody has played, has no winner to name. */
const MOST_SHARING = 8;

/** Once play is over, if there is more to win than the tournament itself. */
export function Winners({ tournament }: { tournament: Tournament }) {
  const over = tournament.status === "finished" || tournament.status === "final";
  const wanted = over && tournament.round > 0 && (tournament.has_teams || tournament.has_categories);
  const { answer } = useTournamentQuery<Answer>(tournament, wanted ? "winners" : null);
  if (!answer) return null;
  const namesOf = (players: Named[]) => players.map(({ name }) => name);
  const prizes: [string, string[]][] = [
    [t("teams.overall"), namesOf(answer.overall)],
    [t("teams.team"), answer.teams],
    ...answer.categories.map(({ name, members }): [string, string[]] => [name, namesOf(members)]),
  ];
  return (
    <section class="card stack winners">
      <h2>{t(answer.final ? "teams.winners" : "teams.provisionalWinners")}</h2>
      <dl>
        {prizes
          .filter(([, names]) => names.length > 0)
          .map(([prize, names], index) => (
            <div key={index}>
              <dt class="faint">
                <bdi>{prize}</bdi>
              </dt>
              <dd>
                <bdi>{names.length > MOST_SHARING ? t("teams.sharedBy", { count: names.length }) : listed(names)}</bdi>
              </dd>
            </div>
          ))}
      </dl>
    </section>
  );
}
