"""Views that are held back until they differ from the one that their reader has."""

import random

from fairtable_api.tournaments.responses import BroadcastView
from fairtable_api.tournaments.responses import Tournament as Summary
from fairtable_proto.v1.tournaments_pb2 import GetBroadcastRequest, GetTournamentRequest
from fairtable_runtime.asyncutil import monotonic
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.views.broadcast import broadcast_view
from fairtable_tournaments.views.summary import summary, urgent_tag

LONGEST_WAIT = 25.0
SMALL_FIELD, LONGEST_GATHER = 50, 10.0
"""In a larger field, other players' results are gathered for up to a second for each `SMALL_FIELD` entrants."""


async def next_broadcast(loaded: LiveTournament, request: GetBroadcastRequest) -> BroadcastView:
    until = monotonic() + min(request.wait_ms / 1000, LONGEST_WAIT)
    while True:
        known = loaded.version_of("")
        view = await broadcast_view(loaded)
        if view.tag != request.unless or monotonic() >= until:
            return view
        await loaded.wait_for_change(lambda: loaded.version_of(""), known, until)


async def next_summary(loaded: LiveTournament, request: GetTournamentRequest) -> Summary:
    until, reader = monotonic() + min(request.wait_ms / 1000, LONGEST_WAIT), request.reader
    while True:
        known, shown = loaded.version, loaded.version_of(reader)
        view, urgent = await summary(loaded, reader), urgent_tag(loaded, reader)
        if monotonic() >= until or not request.unless.startswith(urgent):
            return view
        seconds = _seconds_to_gather(loaded, reader) if request.gather else 0
        gathered = min(until, monotonic() + seconds)
        if view.tag != request.unless:
            if not seconds:
                return view
            await loaded.wait_for_change(lambda: urgent_tag(loaded, reader), urgent, gathered)
            return await summary(loaded, reader)
        # Results that the spectator delay hides are gathered too, or each would cost a summary for every reader.
        await loaded.wait_for_change(
            lambda: (loaded.version_of(reader), urgent_tag(loaded, reader)), (shown, urgent), gathered
        )
        await loaded.wait_for_change(lambda: loaded.version, known, until)


def _seconds_to_gather(loaded: LiveTournament, reader: str) -> float:
    """It is random, so that a hall's readers do not all fetch at once. Officials are few, and wait for nothing."""
    entrants = len(loaded.seen_by(reader).entrants)
    if entrants <= SMALL_FIELD or loaded.live.is_official(reader):
        return 0
    return min(entrants / SMALL_FIELD, LONGEST_GATHER) * random.uniform(0.5, 1)
