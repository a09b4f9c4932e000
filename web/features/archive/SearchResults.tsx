import { useState } from "preact/hooks";
import type { PastMatch } from "../../api/shapes";
import { useQuery } from "../../api/useQuery";
import { ErrorMessage } from "../../components/forms";
import { t } from "../../i18n";
import { dateOf, reasonOf, resultText } from "../../i18n/format";
import { MatchLink } from "../lobby/TableList";

type Archived = Omit<PastMatch, "rating_change"> & { rated: boolean; round: number | null };
type Page = { matches: Archived[]; next: string | null };

export function SearchResults({ query }: { query: string }) {
  const { answer, error } = useQuery<Page>(`archive?${query}`);
  return (
    <section class="card stack" aria-label={t("archive.gamesFound")}>
      <h2>{t("archive.gamesFound")}</h2>
      <ErrorMessage error={error} />
      <p class={answer?.matches.length || error ? "unseen" : "faint"} role="status">
        {answer ? !answer.matches.length && t("archive.noGamesMatch") : !error && t("common.loading")}
      </p>
      {answer && answer.matches.length > 0 && (
        <>
          <ul class="listing archive-found">
            <Rows key={query} query={query} page={answer} />
          </ul>
          <div class="row">
            <a class="button" download href={`/api/v1/archive/matches.csv?${query}&limit=10000`}>
              {t("archive.downloadList")}
            </a>
            <a class="button" download href={`/api/v1/archive/records.zip?${query}&limit=1000`}>
              {t("archive.downloadRecords")}
            </a>
          </div>
          <p class="faint">{t("archive.downloadLimits")}</p>
        </>
      )}
    </section>
  );
}

/** One page of games, and the pages after it once they are asked for. */
function Rows({ query, page }: { query: string; page: Page }) {
  const [more, setMore] = useState(false);
  const next = useQuery<Page>(more ? `archive?${query}&before=${page.next}` : null);
  return (
    <>
      {page.matches.map((match) => (
        <Row key={match.id} match={match} />
      ))}
      {next.answer && <Rows query={query} page={next.answer} />}
      {page.next && !next.answer && (
        <li>
          <ErrorMessage error={next.error} />
          <button type="button" class="button" onClick={() => (more ? next.refresh() : setMore(true))}>
            {t("common.showEarlierGames")}
          </button>
        </li>
      )}
    </>
  );
}

function Row({ match }: { match: Archived }) {
  const players = match.players.map((player) => ({ ...player, name: player.name || t("archive.absent") }));
  // Isolated, so that a name written from the right cannot turn the sentence round.
  const names = players.map(({ name }) => `\u2068${name}\u2069`);
  const about = [
    dateOf(match.ended_at),
    reasonOf(match.reason),
    match.round && t("archive.tournamentRound", { number: match.round }),
    match.rated && t("common.rated"),
    match.private && t("common.unlisted"),
  ];
  return (
    <li>
      <MatchLink
        to={`/m/${match.id}/replay`}
        game={match.game}
        players={players}
        about={about.filter(Boolean).join(" · ")}
        end={resultText(match.places, names, null)}
      />
    </li>
  );
}
