"""Where a player is wanted, gathered from the services that know. All of a player's connections share it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, cast, get_args

from fairtable_api.common import player_of
from fairtable_api.live import Call, CallKind, Calls, CaseNews
from fairtable_gateway.http.dependencies import Backends, component
from fairtable_gateway.live.changes import follow_changes
from fairtable_gateway.live.table_calls import TableCalls
from fairtable_gateway.spectating.polling import poll_while_watched
from fairtable_proto.v1.review_pb2 import AwaitUnreadCasesRequest, AwaitUnreadCasesResponse
from fairtable_proto.v1.tournaments_pb2 import AwaitCallsRequest, AwaitCallsResponse
from fairtable_runtime.asyncutil import Notifier, monotonic

FIRST_ANSWER_SECONDS = 5
"""A service that hangs delays the others' calls by no more than this."""
_URGENCY = get_args(CallKind)


class PlayerCalls:
    def __init__(self, backends: Backends, player: str) -> None:
        self.changed = Notifier()
        self.readers = 0
        self._until = monotonic() + FIRST_ANSWER_SECONDS
        self._tables = TableCalls(backends, player, self.changed.notify)
        self._tournaments, self._cases = Calls(calls=[], official=False), list[Call]()
        self._awaited = {"tournaments", "review"}
        tournaments = partial(
            follow_changes,
            backends.tournaments.AwaitCalls,
            AwaitCallsRequest(player=player),
            self._show_tournaments,
            partial(self._answered, "tournaments"),
        )
        cases = partial(
            follow_changes,
            backends.review.AwaitUnreadCases,
            AwaitUnreadCasesRequest(player=player),
            self._show_cases,
            partial(self._answered, "review"),
        )
        self._tasks = poll_while_watched(self._tables.run), poll_while_watched(tournaments), poll_while_watched(cases)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def gathered(self) -> None:
        while self._awaited or not self._tables.complete:
            if monotonic() >= self._until or not await self.changed.wait(self._until - monotonic()):
                return

    def present(self) -> Calls:
        told = self._tournaments
        # A tournament names its tables, but only the match knows whether the player has sat down.
        labels = {call.match: call for call in told.calls if call.match}
        # A cancelled tournament's games go on, but nobody is called to begin one.
        cancelled = {call.tournament for call in told.calls if call.kind == "cancelled"}
        wanted = (call for call in self._tables.calls if call.kind != "table_ready" or call.tournament not in cancelled)
        calls = [_labelled(call, labels.get(call.match or "")) for call in wanted]
        calls += [call for call in told.calls if not call.match] + self._cases
        return Calls(calls=sorted(calls, key=_urgency), official=told.official)

    def _show_tournaments(self, answer: AwaitCallsResponse) -> None:
        self._tournaments = Calls.model_validate_json(answer.calls)
        self._answered("tournaments")

    def _show_cases(self, answer: AwaitUnreadCasesResponse) -> None:
        self._cases = [
            Call(
                id=f"case/{unread.case}/{unread.at}",
                kind="case",
                game=unread.game,
                match=unread.match,
                tournament=unread.tournament or None,
                players=[player_of(unread.claimant)],
                case=unread.case,
                news=cast(CaseNews, unread.news),
            )
            for unread in answer.cases
        ]
        self._answered("review")

    def _answered(self, service: str) -> None:
        self._awaited.discard(service)
        self.changed.notify()


def _labelled(call: Call, label: Call | None) -> Call:
    return call.model_copy(update={"tournament_name": label.tournament_name, "table": label.table}) if label else call


def _urgency(call: Call) -> tuple[bool, bool, int, float]:
    """What a clock is running on comes first, but an invitation can wait, and a slow game can wait longest."""
    pressing = call.deadline and not (call.kind == "table_ready" and call.players)
    return call.slow, not pressing, _URGENCY.index(call.kind), call.deadline or math.inf


class CallRegistry:
    def __init__(self, backends: Backends) -> None:
        self._backends = backends
        self._players: dict[str, PlayerCalls] = {}

    def readers_of(self, player: str) -> int:
        return calls.readers if (calls := self._players.get(player)) else 0

    @contextmanager
    def of(self, player: str) -> Iterator[PlayerCalls]:
        calls = self._players[player] = self._players.get(player) or PlayerCalls(self._backends, player)
        calls.readers += 1
        try:
            yield calls
        finally:
            calls.readers -= 1
            if not calls.readers:
                self._players.pop(player).close()


CallsDep = Annotated[CallRegistry, component(CallRegistry)]
