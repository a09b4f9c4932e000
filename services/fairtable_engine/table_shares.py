"""How many of an engine's tables one player may hold, and how many are kept for accounts and for tournaments."""

import asyncio
from collections import Counter
from weakref import WeakValueDictionary

from fairtable_domain.shares import Ceiling, no_room
from fairtable_domain.slow_games import is_slow
from fairtable_engine.live_match import LiveMatch
from fairtable_record.players import is_house_bot
from fairtable_runtime.rpc import ApiError

MOST_TABLES_A_PLAYER = 1000
FEW_TABLES = 10
FOR_GUESTS, FOR_ACCOUNTS = Ceiling(6000, 8000), Ceiling(10_000, 11_000)
"""Live games are counted against these, and slow games apart from them."""


class TableShares:
    """It follows from the open matches alone, so loading them after a restart brings it back."""

    def __init__(self) -> None:
        self._holders: dict[str, set[str]] = {}
        """By match, for each that has no result."""
        self._slow: set[str] = set()
        self._held: Counter[str] = Counter()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def update(self, live: LiveMatch) -> None:
        match = live.match
        if match.last.type == "acted" and match.id in self._holders:
            # A move changes no holder, and must stay cheap.
            return
        for player in self._holders.pop(match.id, ()):
            self._held[player] -= 1
            if not self._held[player]:
                del self._held[player]
        self._slow.discard(match.id)
        if not match.result:
            if is_slow(match.terms.clock):
                self._slow.add(match.id)
            self._holders[match.id] = _holders_of(live)
            self._held.update(self._holders[match.id])

    def turn_of(self, player: str) -> asyncio.Lock:
        """Held from a check until its commit, so that many requests at once cannot all pass."""
        return self._locks.setdefault(player, asyncio.Lock())

    def check_new_table(self, player: str, has_account: bool, slow: bool) -> None:
        self._check_share(player)
        ceiling = FOR_ACCOUNTS if has_account else FOR_GUESTS
        in_use = len(self._slow) if slow else len(self._holders) - len(self._slow)
        if ceiling.is_reached(in_use, self._held[player] >= FEW_TABLES):
            raise no_room("table", has_account)

    def check_seat(self, player: str, live: LiveMatch) -> None:
        """Nobody forfeits over a share: a seat that the queue, a tournament or a ruling holds is never refused."""
        match = live.match
        if match.terms.creator and "follows" not in match.created.data and player not in self._holders[match.id]:
            self._check_share(player)

    def _check_share(self, player: str) -> None:
        if (held := self._held[player]) >= MOST_TABLES_A_PLAYER:
            detail = f"you have {held} tables of this game open; finish, resign or close one (see GET /me/matches)"
            raise ApiError("too_many_tables", detail, "too_many_tables", {"count": str(held)})


def _holders_of(live: LiveMatch) -> set[str]:
    """Only by a player's own act, and only while they can undo it: a seat that is held for them does not count."""
    match = live.match
    if match.terms.tournament:
        return set()
    retired = {event.data["seat"] for event in live.events if event.type in ("resigned", "timed_out")}
    players = {seat.player for number, seat in enumerate(match.seats) if seat and number not in retired}
    if match.terms.creator and not match.full and "follows" not in match.created.data:
        players.add(match.terms.creator)
    return {player for player in players if not is_house_bot(player)}
