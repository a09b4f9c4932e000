"""The matches that have not ended, as the engines have reported them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import TTLCache

from fairtable_domain.slow_games import deadline_for, is_slow
from fairtable_matchmaking.list_order import Row, in_turns
from fairtable_proto.v1.facts_pb2 import Fact, SlowTurn, Table
from fairtable_rules import is_installed
from fairtable_runtime.asyncutil import Notifier, monotonic, now
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

TABLE_CHANGED = "table_heard"
LIVE = "live"
SLOW_TURNS = "slow_turns"
ENDINGS = "endings"
"""Ended matches that the public must go on seeing as running, by the time until which it must."""
LISTED_WHILE_AWAY_MS = 3600 * 1000
"""An open table that is older is listed only while its creator is on the site, unless it is for a slow game."""
PRESENT_SECONDS, MOST_PRESENT = 120, 100_000
MOST_INVITATIONS_SHOWN = 20
LONG_LIST = 200
"""A longer one is not put in order again for each change."""


class Page(NamedTuple):
    tables: list[Table]
    """The newest first."""
    next: int
    """The next page's offset, or 0."""


def tells_of_table(fact: Fact) -> bool:
    # A ruling comes with a table only after the match's end, when the lobby has done with it.
    return fact.match_advanced.HasField("table") and not fact.match_advanced.HasField("ruling")


def event_of(fact: Fact) -> EventRecord:
    advanced = fact.match_advanced
    kept = Fact(at=fact.at, public_at=fact.public_at)
    if tells_of_table(fact):
        kept.match_advanced.table.CopyFrom(advanced.table)
    if advanced.HasField("slow_turn"):
        kept.match_advanced.match = advanced.match
        kept.match_advanced.slow_turn.CopyFrom(advanced.slow_turn)
    return EventRecord(advanced.match, advanced.seq, TABLE_CHANGED, kept.SerializeToString())


def has_ended(table: Table) -> bool:
    return table.status in ("over", "abandoned")


def index(event: EventRecord) -> Iterator[IndexRow]:
    fact = Fact.FromString(event.body)
    advanced = fact.match_advanced
    ended = has_ended(advanced.table)
    if advanced.HasField("slow_turn"):
        yield IndexRow(SLOW_TURNS, event.stream, advanced.slow_turn.SerializeToString())
    elif ended and is_slow(advanced.table.terms.clock):
        yield IndexRow(SLOW_TURNS, event.stream, None)
    if advanced.HasField("table"):
        yield IndexRow(LIVE, event.stream, None if ended else event.body)
    if ended and fact.public_at > fact.at:
        yield IndexRow(ENDINGS, f"{fact.public_at:015} {event.stream}", event.body)


class Lobby:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._withheld: dict[str, tuple[int, Row]] = {}
        self.slow_turns: dict[str, SlowTurn] = {}
        """By match. A slow game that an earlier release began has none until its next event."""
        self._listed: dict[str, Row] = {}
        self._listed_slow: dict[str, Row] = {}
        """Slow games under way. They follow all the others in a public list."""
        self._orders: dict[tuple[str, str, bool], tuple[float, list[tuple[int, Row]]]] = {}
        """By status, game and pace, each with the time until which it serves, so a page costs only its own rows."""
        self._present: TTLCache[str, bool] = TTLCache(MOST_PRESENT, PRESENT_SECONDS, monotonic)
        self._of_player: dict[str, set[str]] = {}
        self._notifiers: WeakValueDictionary[str, Notifier] = WeakValueDictionary()

    async def load(self, store: EventStore) -> None:
        for _, body in await store.scan(LIVE) + await store.scan(ENDINGS, low=f"{now():015}"):
            self.apply(body)
        self.slow_turns = {match: SlowTurn.FromString(body) for match, body in await store.scan(SLOW_TURNS)}

    def __contains__(self, match: str) -> bool:
        return match in self._tables

    def has_sat(self, player: str, match: str) -> bool:
        return match in self._tables and any(seated.id == player for seated in self._tables[match].players)

    def notifier_for(self, player: str) -> Notifier:
        return self._notifiers.setdefault(player, Notifier())

    def apply(self, body: bytes) -> None:
        fact = Fact.FromString(body)
        if (advanced := fact.match_advanced).HasField("table"):
            self._change_table(fact)
        if advanced.HasField("slow_turn") and (table := self._tables.get(advanced.match)):
            self.slow_turns[advanced.match] = advanced.slow_turn
            for player in _involved_in(table):
                if notifier := self._notifiers.get(player):
                    notifier.notify()

    def _change_table(self, fact: Fact) -> None:
        table = fact.match_advanced.table
        involved = _involved_in(table)
        for player in involved | _involved_in(self._tables.get(table.match, table)):
            own = self._of_player.setdefault(player, set())
            (own.add if player in involved and not has_ended(table) else own.discard)(table.match)
            if not own:
                del self._of_player[player]
            if notifier := self._notifiers.get(player):
                notifier.notify()
        for by_match in self._tables, self._listed, self._listed_slow, self.slow_turns:
            by_match.pop(table.match, None)
        self._orders = {key: kept for key, kept in self._orders.items() if len(kept[1]) > LONG_LIST}
        if not has_ended(table):
            self._tables[table.match] = table
            if _listed(table):
                (self._listed_slow if _is_slow_game(table) else self._listed)[table.match] = Row.of(table)
            return
        if fact.public_at > fact.at and _listed(table):
            running = Table(
                match=table.match,
                terms=table.terms,
                status="playing",
                players=table.players,
                created_at=table.created_at,
                listed_from=table.listed_from,
                creator=table.creator if table.HasField("creator") else None,
            )
            self._withheld = {match: held for match, held in self._withheld.items() if held[0] > now()}
            self._withheld[table.match] = fact.public_at, Row.of(running)

    def own_page(self, player: str, status: str, game: str, limit: int, offset: int = 0) -> Page:
        return self._own_page(player, self._of_player.get(player, ()), status, game, limit, offset)

    def calling(self, player: str, limit: int, slow_limit: int) -> list[Table]:
        """The player's live tables, and then the slow ones that wait for them. Neither kind takes the other's rows."""
        matches = self._of_player.get(player, set())
        slow = matches & self.slow_turns.keys()
        waiting = [match for match in slow if self._deadline_of(player, match)]
        live = self._own_page(player, matches - slow, "", "", limit, 0)
        return live.tables + self._own_page(player, waiting, "", "", slow_limit, 0).tables

    def _deadline_of(self, player: str, match: str) -> int:
        """0 if the slow game does not wait for them."""
        return deadline_for(player, self._tables[match], self.slow_turns[match]) or 0

    def _urgency(self, player: str, table: Table) -> tuple[bool, bool, int]:
        if table.match not in self.slow_turns:
            return False, False, 0
        return True, not (deadline := self._deadline_of(player, table.match)), deadline

    def _own_page(self, player: str, matches: Iterable[str], status: str, game: str, limit: int, offset: int) -> Page:
        """Invitations get only the rows that the player's own tables leave, and few of them on the first page."""
        self._present[player] = True
        tables = (self._tables[match] for match in matches)
        own, invitations = list[Table](), list[Row]()
        for table in tables:
            if not (_wanted(table, status, game) and _concerns(table, player)):
                continue
            if _invites(table, player):
                invitations.append(Row.of(table))
            else:
                own.append(table)
        end = offset + (limit if offset else min(limit, len(own) + MOST_INVITATIONS_SHOWN))
        order = sorted(_newest_first(own), key=lambda table: self._urgency(player, table))
        order += [row.table for _, row in in_turns(invitations, self._present)]
        return Page(_newest_first(order[offset:end]), end if end < len(order) else 0)

    def public_page(
        self, status: str, game: str, limit: int, offset: int = 0, each: int = 0, without: str = ""
    ) -> Page:
        # The slow games are put in order only for a page that gets as far as them.
        order, found = chain.from_iterable(self._order(status, game, slow) for slow in (False, True)), list[Table]()
        for place, (turn, row) in enumerate(islice(order, offset, None), offset):
            if without and _concerns(row.table, without):
                continue
            if len(found) == limit or 0 < each <= turn:
                return Page(_newest_first(found), place)
            found.append(row.table)
        return Page(_newest_first(found), 0)

    def _order(self, status: str, game: str, slow: bool) -> list[tuple[int, Row]]:
        if slow and status == "seating":
            return []
        until, order = self._orders.get((status, game, slow), (0, []))
        if monotonic() >= until:
            at, present = now(), self._present
            rows = list((self._listed_slow if slow else self._listed).values())
            rows += (row for end, row in self._withheld.values() if end > at and _is_slow_game(row.table) == slow)
            shown = (row for row in rows if _wanted(row.table, status, game) and row.table.listed_from <= at)
            order = in_turns((row for row in shown if not _is_stale(row, at) or row.creator in present), present)
            self._orders[status, game, slow] = monotonic() + 0.25 + len(rows) / (200 if slow else 2000), order
        return order


def _newest_first(tables: Sequence[Table]) -> list[Table]:
    return sorted(tables, key=lambda table: (table.created_at, table.match), reverse=True)


def _wanted(table: Table, status: str, game: str) -> bool:
    return status in ("", table.status) and (not game or game == table.terms.game)


def _is_slow_game(table: Table) -> bool:
    return table.status != "seating" and is_slow(table.terms.clock)


def _is_stale(row: Row, at: int) -> bool:
    return row.seating and at - row.created_at > LISTED_WHILE_AWAY_MS and not is_slow(row.table.terms.clock)


def _invites(table: Table, player: str) -> bool:
    return table.creator.id not in ("", player) and all(seated.id != player for seated in table.players)


def _involved_in(table: Table) -> set[str]:
    return {table.creator.id, *table.terms.reserved, *(seated.id for seated in table.players)} - {""}


def _concerns(table: Table, player: str) -> bool:
    if any(seated.id == player for seated in table.players):
        return True
    return table.status == "seating" and (player == table.creator.id or player in table.terms.reserved)


def _listed(table: Table) -> bool:
    if table.terms.private or not is_installed(table.terms.game):
        return False
    held = table.terms.reserved or [""] * table.terms.seats
    free = (not seated.id and not holder for seated, holder in zip(table.players, held, strict=True))
    return table.status != "seating" or any(free)
