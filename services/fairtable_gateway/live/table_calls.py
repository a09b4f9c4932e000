"""A player's calls to their tables: a seat that is held for them, and their turn."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson

from fairtable_api.common import Player, player_of
from fairtable_api.live import Call, CallKind
from fairtable_domain.slow_games import deadline_for, is_slow
from fairtable_gateway.http.dependencies import Backends
from fairtable_gateway.live.changes import RETRY, follow_changes
from fairtable_gateway.matches.views import fetch_frame
from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_proto.v1.engine_pb2 import LookRequest
from fairtable_proto.v1.facts_pb2 import SlowTurn, Table
from fairtable_proto.v1.matchmaking_pb2 import ListTablesRequest, ListTablesResponse
from fairtable_runtime.asyncutil import now
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc import call

MOST_TABLES, MOST_SLOW_TABLES = 50, 200
DEADLINE_FRESH_SECONDS = 15


class TableCalls:
    def __init__(self, backends: Backends, player: str, changed: Callable[[], None]) -> None:
        self._backends, self._player, self._changed = backends, player, changed
        self._following: dict[tuple[str, CallKind], asyncio.Task[None]] = {}
        self._calls: dict[tuple[str, CallKind], Call | None] = {}
        self._slow_calls: list[Call] = []
        """These come with the list of tables, so no slow game has to be followed."""
        self._listed = False

    @property
    def calls(self) -> list[Call]:
        return [found for found in self._calls.values() if found] + self._slow_calls

    @property
    def complete(self) -> bool:
        return self._listed and len(self._calls) == len(self._following)

    async def run(self) -> None:
        request = ListTablesRequest(player=self._player, limit=MOST_TABLES, slow_limit=MOST_SLOW_TABLES)
        try:
            await follow_changes(self._backends.matchmaking.ListTables, request, self._follow_tables, self._answered)
        finally:
            for task in self._following.values():
                task.cancel()

    def _follow_tables(self, listed: ListTablesResponse) -> None:
        turns = listed.slow_turns
        calling = [(table, kind) for table in listed.tables if (kind := self._kind_at(table))]
        self._slow_calls = [self._slow_call(t, kind, turns[t.match]) for t, kind in calling if t.match in turns]
        wanted = {(table.match, kind): table for table, kind in calling if table.match not in turns}
        for key in self._following.keys() - wanted.keys():
            self._following.pop(key).cancel()
            self._calls.pop(key, None)
        for key in wanted.keys() - self._following.keys():
            follow = self._follow_seat if key[1] == "table_ready" else self._follow_turns
            self._following[key] = poll_while_watched(partial(follow, wanted[key]))
        self._answered()

    def _answered(self) -> None:
        self._listed = True
        self._changed()

    def _kind_at(self, table: Table) -> CallKind | None:
        if table.terms.game in self._backends.taken_away:
            return None
        if any(seated.id == self._player for seated in table.players):
            return None if table.status == "seating" else "your_turn"
        # Its creator knows of it, and is called only when all the others are waiting.
        wanted = self._player != table.creator.id or sum(not seated.id for seated in table.players) == 1
        return "table_ready" if wanted and self._player in table.terms.reserved else None

    def _others_at(self, table: Table, kind: CallKind) -> list[Player]:
        others = [table.creator] if kind == "table_ready" else table.players
        return [player_of(other) for other in others if other.id not in ("", self._player)]

    def _slow_call(self, table: Table, kind: CallKind, turn: SlowTurn) -> Call:
        deadline = deadline_for(self._player, table, turn)
        return _call(table, kind, turn.step, deadline=deadline, players=self._others_at(table, kind))

    async def _follow_seat(self, table: Table) -> None:
        deadline = table.created_at + table.terms.seating_ms if table.terms.seating_ms else None
        host = self._others_at(table, "table_ready")
        while True:
            self._show(table, "table_ready", _call(table, "table_ready", 0, deadline=deadline, players=host))
            # An outage moves the deadline, and only the match's own frames say so.
            with attempt("read a seating deadline"):
                latest = (await fetch_frame(self._backends, table.match, None))["seating_deadline"]
                if deadline and latest and latest != deadline:
                    deadline = latest
                    continue
            await asyncio.sleep(
                min(DEADLINE_FRESH_SECONDS, max(RETRY, (deadline - now()) / 1000)) if deadline else 3600
            )

    async def _follow_turns(self, table: Table) -> None:
        others = self._others_at(table, "your_turn")

        def show(text: bytes) -> bool:
            frame, turn = orjson.loads(text), None
            if (seat := frame["you"]) in frame["to_act"]:
                deadline = frame["at"] + frame["clocks"][seat] if frame["clocks"] else None
                turn = _call(table, "your_turn", frame["step"], deadline=deadline, players=others)
            self._show(table, "your_turn", turn)
            return True

        while True:
            with attempt("follow a player's turns"):
                engine = self._backends.engine_of(table.match)
                if present := (await call(engine.stub.Look, LookRequest(match=table.match, player=self._player))).frame:
                    show(present)
                    await engine.follow(table.match, self._player, orjson.loads(present)["seq"], show, elsewhere=True)
                # The seat has passed to someone else.
                self._show(table, "your_turn", None)
            await asyncio.sleep(RETRY)

    def _show(self, table: Table, kind: CallKind, found: Call | None) -> None:
        # A frame may still come between the cancelling of a task and its end.
        if (table.match, kind) in self._following:
            self._calls[table.match, kind] = found
            self._changed()


def _call(table: Table, kind: CallKind, step: int, **details: Any) -> Call:
    terms = table.terms
    about: dict[str, Any] = {"game": terms.game, "tournament": terms.tournament or None, "round": terms.round or None}
    about["slow"] = is_slow(terms.clock)
    return Call(id=f"{kind}/{table.match}/{step}", kind=kind, match=table.match, **about | details)
