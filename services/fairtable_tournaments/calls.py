"""What all of a player's tournaments have to tell them."""

from collections.abc import Iterator
from typing import Any

from fairtable_api.live import Call, CallKind, Calls
from fairtable_proto.v1.tournaments_pb2 import AwaitCallsRequest, AwaitCallsResponse
from fairtable_runtime.asyncutil import now
from fairtable_runtime.long_poll import long_poll
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.long_polls import LONGEST_WAIT
from fairtable_tournaments.repository import TournamentRepository
from fairtable_tournaments.views import as_json, interruptions, tag_of
from fairtable_tournaments.views.labels import Labels

CANCELLATION_LASTS_MS = 7 * 24 * 3600 * 1000
MOST_CANCELLATIONS = 3


async def await_calls(repository: TournamentRepository, request: AwaitCallsRequest) -> AwaitCallsResponse:
    async def read() -> AwaitCallsResponse:
        calls = as_json(await _calls(repository, request.player))
        return AwaitCallsResponse(calls=calls, tag=tag_of(calls))

    seconds = min(request.wait_ms / 1000, LONGEST_WAIT)
    return await long_poll(read, lambda: repository.call_watchers.next_change(request.player), request.unless, seconds)


async def _calls(repository: TournamentRepository, player: str) -> Calls:
    cancelled = await repository.cancelled_for(player, now() - CANCELLATION_LASTS_MS, MOST_CANCELLATIONS)
    calls, official = list[Call](), False
    for loaded in (repository.open | cancelled).values():
        live = loaded.live
        official = official or (live.is_official(player) and not live.closed)
        if entrant := live.entry_of(player):
            calls += _table_calls(loaded, player)
            if interruptions.has_missed_a_game(loaded, player) and not await _is_eliminated(loaded, player):
                calls.append(_call(loaded, "missed", entrant.free_at))
            if not entrant.out and (news := [*_news(loaded, player)]) and not await _is_eliminated(loaded, player):
                calls += news
    return Calls(calls=calls, official=official)


async def _is_eliminated(loaded: LiveTournament, player: str) -> bool:
    live = loaded.live
    can_be = live.traits.bracket or live.stage.number > 1
    return can_be and live.holders[player] in (await loaded.scores_of(loaded.seen_by(player))).eliminated


def _table_calls(loaded: LiveTournament, player: str) -> Iterator[Call]:
    live, entrant = loaded.live, loaded.live.entry_of(player)
    if entrant and (table := entrant.table) and (table.match or (table.in_person and live.status == "running")):
        label = Labels(live).of(table)
        key = f"{label.round}/{label.board}"
        yield _call(loaded, "table_ready", key, match=table.match, round=label.shown_round, table=label.table)


def _news(loaded: LiveTournament, player: str) -> Iterator[Call]:
    live = loaded.live
    if cancelled := interruptions.cancellation(loaded, live):
        yield _call(loaded, "cancelled", cancelled.at, why=cancelled.why)
    if live.paused_at:
        key = f"{live.paused_at}/{live.pause_reason}/{len(live.announcements)}"
        yield _call(loaded, "paused", key, pause_reason=live.pause_reason, why=interruptions.why_paused(live))
    if bye := interruptions.bye_of(loaded, player):
        yield _call(loaded, "bye", bye.round, round=loaded.live.shown_round(bye.round), bye=bye.kind)


def _call(loaded: LiveTournament, kind: CallKind, key: object, **details: Any) -> Call:
    id, settings = loaded.live.id, loaded.live.settings
    about: dict[str, Any] = {"game": settings.game, "tournament": id, "tournament_name": settings.name}
    return Call(id=f"{kind}/{id}/{key}", kind=kind, **about | details)
