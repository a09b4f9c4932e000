"""Whom, or which tournament, a name in a search may mean."""

import re

from fairtable_api.archive import ArchivedMatch, NamedPlayer
from fairtable_api.common import from_message
from fairtable_api.tournaments.responses import ListedTournament, Tournaments
from fairtable_domain.display_names import name_key
from fairtable_gateway.accounts.profile_routes import profile_of
from fairtable_gateway.http.dependencies import Backends
from fairtable_proto.v1 import archive_pb2 as pb
from fairtable_proto.v1.accounts_pb2 import FindPlayerRequest, ListNamesakesRequest
from fairtable_proto.v1.tournaments_pb2 import ListTournamentsRequest
from fairtable_runtime.rpc import ApiError, call

MOST_CHOICES = 20
PLAYER_ID, TOURNAMENT_ID = re.compile("[pb][0-9a-f]{20}"), re.compile("t[0-9a-f]{24}")


async def player_meant(backends: Backends, text: str, reader: str, tournament: str) -> str:
    """A username is one account's for certain, so it comes before anyone's name."""
    if not text or PLAYER_ID.fullmatch(text):
        return text
    if account := await _account(backends, text):
        return account
    if not (found := await _last_matches(backends, text, reader, tournament)):
        raise ApiError("no_such_player", "no account has that username, and nobody of that name is in the archive")
    return _the_one("player", list(found))


async def tournament_meant(backends: Backends, text: str, reader: str) -> str | None:
    """None if there is no such tournament."""
    if not text or TOURNAMENT_ID.fullmatch(text):
        return text
    found = await tournaments_called(backends, text, reader)
    return _the_one("tournament", [each.id for each in found]) if found else None


async def players_called(backends: Backends, text: str, reader: str, tournament: str) -> list[NamedPlayer]:
    account = await _account(backends, text)
    last = await _last_matches(backends, text, reader, tournament, account)
    found = []
    for id in last or filter(None, [account]):
        profile, match = await profile_of(backends, id), last.get(id)
        shown = from_message(ArchivedMatch, match, id=match.match) if match else None
        found.append(NamedPlayer(id=id, name=profile.name, username=profile.username, last_match=shown))
    return found


async def tournaments_called(backends: Backends, text: str, reader: str) -> list[ListedTournament]:
    """Those with just that name, or else those whose names hold its words. The reader's unlisted ones count too."""
    found: dict[str, ListedTournament] = {}
    for player in {"", reader}:
        listed = await call(backends.tournaments.ListTournaments, ListTournamentsRequest(name=text, player=player))
        found |= {each.id: each for each in Tournaments.model_validate_json(listed.listing).tournaments}
    begun = sorted((each for each in found.values() if each.round), key=lambda each: -each.created_at)
    return ([each for each in begun if name_key(each.name) == name_key(text)] or begun)[:MOST_CHOICES]


def show_present_names(backends: Backends, match: pb.ArchivedMatch) -> None:
    """The archive is about accounts, so it shows their own names even in a tournament's match."""
    for seat in match.players:
        seat.name = seat.name and (backends.names.name_of(seat.id, None) or seat.name)


async def _account(backends: Backends, text: str) -> str:
    try:
        return (await call(backends.accounts.FindPlayer, FindPlayerRequest(username=text.removeprefix("@")))).player.id
    except ApiError as error:
        if error.code != "no_such_player":
            raise
        return ""


async def _last_matches(
    backends: Backends, name: str, reader: str, tournament: str, account: str = ""
) -> dict[str, pb.ArchivedMatch]:
    """Of each player with that name. Whoever has no match that the reader may find stays unknown to them."""
    players = [account] if account else []
    players += (await call(backends.accounts.ListNamesakes, ListNamesakesRequest(name=name))).players
    if tournament:
        await backends.names.given.load([tournament])
        entrants, key = backends.names.given.known(tournament), name_key(name)
        players += [id for id in entrants if name_key(backends.names.name_of(id, tournament) or "") == key]
    request = pb.ListLastMatchesRequest(
        players=dict.fromkeys(players), reader=reader, tournament=tournament, limit=MOST_CHOICES
    )
    last = (await call(backends.archive.ListLastMatches, request)).matches
    for match in last.values():
        show_present_names(backends, match)
    return dict(sorted(last.items(), key=lambda item: (-item[1].ended_at, item[0])))


def _the_one(field: str, ids: list[str]) -> str:
    if len(ids) > 1:
        detail = f"`{field}`: several have that name; send one of their ids, which GET archive/names describes"
        raise ApiError("ambiguous", f"{detail}: {', '.join(ids)}")
    return ids[0]
