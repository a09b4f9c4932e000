import { useState } from "preact/hooks";
import { type ArchivedMatch, type ArchivePage, useQuery } from "../../api";
import { Button, Card, DownloadLink, ErrorMessage } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf, reasonOf, resultText } from "../../i18n/format";
import { MatchRow } from "../lobby/TableList";
import { useGameNames } from "../tournament/labels";

export function SearchResults({ query }: { query: string }) {
  const { answer, error } = useQuery<ArchivePage>(`archive?${query}`);
  return (
    <Card title={t("archive.gamesFound")}>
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
            <DownloadLink label={t("archive.downloadList")} route={`archive/matches.csv?${query}&limit=10000`} />
            <DownloadLink label={t("archive.downloadRecords")} route={`archive/records.zip?${query}&limit=1000`} />
          </div>
          <p class="faint">{t("archive.downloadLimits")}</p>
        </>
      )}
    </Card>
  );
}

/** One page of games, and the pages after it once they are asked for. */
function Rows({ query, page }: { query: string; page: ArchivePage }) {
  const [more, setMore] = useState(false);
  const games = useGameNames(page.matches.map(({ id, tournament }) => [id, tournament]));
  const next = useQuery<ArchivePage>(more ? `archive?${query}&before=${page.next}` : null);
  return (
    <>
      {page.matches.map((match) => (
        <Row key={match.id} match={match} game={games[match.id]} />
      ))}
      {next.answer && <Rows query={query} page={next.answer} />}
      {page.next && !next.answer && (
        <li>
          <ErrorMessage error={next.error} />
          <Button label={t("common.showEarlierGames")} onClick={() => (more ? next.refresh() : setMore(true))} />
        </li>
      )}
    </>
  );
}

function Row({ match, game }: { match: ArchivedMatch; game: string | undefined }) {
  const players = match.players.map((player) => ({ ...player, name: player.name || t("archive.absent") }));
  // Isolated, so that a name written from the right cannot turn the sentence round.
  const names = players.map(({ name }) => `\u2068${name}\u2069`);
  const about = dotted(
    dateOf(match.ended_at),
    reasonOf(match.reason, match.removal),
    match.tournament && t("archive.inTournament"),
    game,
    match.rated && match.places && t("common.rated"),
    match.private && t("common.unlisted"),
  );
  return (
    <MatchRow
      to={`/m/${match.id}/replay`}
      game={match.game}
      players={players}
      about={about}
      end={resultText(match.places, names, null)}
    />
  );
}
