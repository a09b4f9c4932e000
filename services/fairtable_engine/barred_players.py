"""Ends the tables and games of accounts that are banned or closed. A tournament's go by its own orders."""

import asyncio
import contextlib
from collections.abc import Collection, Sequence
from functools import partial

from cachetools import TTLCache
from grpc import aio

from fairtable_domain.barred import barred_among
from fairtable_engine import player_commands
from fairtable_engine.command_handler import CommandHandler
from fairtable_engine.gateways.outages import OutageTracker
from fairtable_engine.live_match import LiveMatch
from fairtable_engine.match_repository import MatchRepository
from fairtable_engine.player_commands import NewEvent
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Match
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore, Tracking

CHECK_SECONDS = 2
WATCHED_SECONDS = 60
"""A request that was on its way at the time of a ban may still seat the player, or hold a seat for them."""
MAX_WATCHED = 10_000


class BarredPlayers:
    def __init__(
        self,
        store: EventStore,
        matches: MatchRepository,
        handler: CommandHandler,
        outages: OutageTracker,
        accounts: aio.Channel,
    ) -> None:
        self._store, self._matches, self._handler, self._outages = store, matches, handler, outages
        self._accounts = accounts
        self._watched: TTLCache[str, None] = TTLCache(MAX_WATCHED, WATCHED_SECONDS)

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("account_barred")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each match commits under its own lock, so the position follows. A fact heard twice changes nothing."""
        players = {player for fact in facts for player in fact.account_barred.players}
        self._watched.update(dict.fromkeys(players))
        await self._matches.all_loaded.wait()
        await self._remove_everywhere(players)
        await self._store.commit([], position)

    async def run(self) -> None:
        """Everyone is checked once at the start, since a ban by an older release left no fact."""
        await self._matches.all_loaded.wait()
        unchecked = {player for live in self._matches.open.values() for player in _waiting_on(live.match)}
        while True:
            with attempt("end the games of barred accounts"):
                if players := unchecked | set(self._watched):
                    await self._remove_everywhere(players)
                unchecked = set()
            await asyncio.sleep(CHECK_SECONDS)

    async def eject(self, match: str, player: str) -> None:
        """For a tournament that has withdrawn the player. It repeats the order until the match is over."""
        live = await self._matches.get(match)
        if live.match.full and _removal(live, player, ""):
            await self._remove({player: [match]})

    async def _remove_everywhere(self, players: Collection[str]) -> None:
        matches_of: dict[str, list[str]] = {}
        for match in (live.match for live in self._matches.open.values() if not live.match.terms.tournament):
            for player in _waiting_on(match):
                if player in players:
                    matches_of.setdefault(player, []).append(match.id)
        await self._remove(matches_of)

    async def _remove(self, matches_of: dict[str, list[str]]) -> None:
        for player, barring in (await barred_among(self._accounts, matches_of)).items():
            remove = partial(_removal, player=player, why=barring.why)
            for match in matches_of[player]:
                await self._handler.handle_order(match, self._outages.last_contact, remove)


def _waiting_on(match: Match) -> set[str]:
    """The players without whom the match cannot go on as it is."""
    if match.result:
        return set()
    held = () if match.full else (match.terms.creator, *match.terms.reserved)
    return {player for player in (*held, *(seat.player for seat in match.seats if seat)) if player}


def _removal(live: LiveMatch, player: str, why: str) -> list[NewEvent]:
    if player not in _waiting_on(live.match):
        return []
    if not live.match.full:
        return [NewEvent("ended", {"places": None, "reason": "abandoned", "by": "host", "why": why})]
    # The rules refuse it for a racer who has finished or is out already.
    with contextlib.suppress(ApiError):
        if isinstance(resigned := player_commands.resign(live, player, "host", why), NewEvent):
            return [resigned]
    return []
