// A search may name a player or a tournament. If several have that name, the reader is asked which.

import type { ComponentChildren } from "preact";
import { type ArchiveNames, type NamedPlayer, useQuery } from "../../api";
import { Card, ErrorMessage, houseBotCalled, nameOf, PlayerName } from "../../components";
import { dotted, t } from "../../i18n";
import { dateOf } from "../../i18n/format";
import { SearchResults } from "./SearchResults";
import { queryOf, type Search } from "./search";

const idIn = (text: string, pattern: RegExp): string | undefined => (!text || pattern.test(text) ? text : undefined);
const onlyId = (found: { id: string }[] | undefined) => (found?.length === 1 ? found[0]?.id : undefined);
const namesRoute = (asked: Record<string, string>) => `archive/names?${new URLSearchParams(asked)}`;

export function NamedSearch({ search, onSearch }: { search: Search; onSearch(search: Search): void }) {
  const knownTournament = search.tournament_id || idIn(search.tournament, /^t[0-9a-f]{24}$/);
  const tournaments = useQuery<ArchiveNames>(
    knownTournament === undefined ? namesRoute({ tournament: search.tournament }) : null,
  );
  const tournament = knownTournament ?? onlyId(tournaments.answer?.tournaments);
  const knownPlayer = search.player_id || houseBotCalled(search.player) || idIn(search.player, /^[pb][0-9a-f]{20}$/);
  const players = useQuery<ArchiveNames>(
    knownPlayer === undefined && tournament !== undefined ? namesRoute({ player: search.player, tournament }) : null,
  );
  const player = knownPlayer ?? onlyId(players.answer?.players);

  if (tournament === undefined) {
    return (
      <Choices
        title={t("archive.whichTournament")}
        none={t("archive.noSuchTournament")}
        error={tournaments.error}
        onChoose={(id) => onSearch({ ...search, tournament_id: id })}
        choices={tournaments.answer?.tournaments.map((each) => ({
          id: each.id,
          name: <bdi>{each.name}</bdi>,
          about: dotted(dateOf(each.starts_at ?? each.created_at), t("archive.entrants", { count: each.entrants })),
        }))}
      />
    );
  }
  if (player === undefined) {
    return (
      <Choices
        title={t("archive.whichPlayer")}
        none={t("archive.noSuchPlayer")}
        error={players.error}
        onChoose={(id) => onSearch({ ...search, player_id: id })}
        choices={players.answer?.players.map((each) => ({
          id: each.id,
          name: <PlayerName player={each} />,
          about: aboutPlayer(each),
        }))}
      />
    );
  }
  return <SearchResults query={queryOf({ ...search, player, tournament })} />;
}

function aboutPlayer({ id, username, last_match: match }: NamedPlayer): string {
  const rivals = match?.players.filter((other) => other.id !== id).map((other) => nameOf(other) || t("archive.absent"));
  return dotted(
    username ? `@${username}` : t("common.guest"),
    match && t("archive.lastGame", { date: dateOf(match.ended_at), names: `\u2068${rivals?.join(", ")}\u2069` }),
  );
}

function Choices(props: {
  title: string;
  none: string;
  error: unknown;
  choices: { id: string; name: ComponentChildren; about: string }[] | undefined;
  onChoose(id: string): void;
}) {
  const { choices, error } = props;
  return (
    <Card title={choices?.length ? props.title : t("archive.gamesFound")}>
      <ErrorMessage error={error} />
      <p class="faint" role="status">
        {choices ? (choices.length ? t("archive.severalMatch") : props.none) : !error && t("common.loading")}
      </p>
      {choices?.map(({ id, name, about }) => (
        <button key={id} type="button" class="button archive-choice" onClick={() => props.onChoose(id)}>
          <b>{name}</b> <span class="faint">{about}</span>
        </button>
      ))}
    </Card>
  );
}
