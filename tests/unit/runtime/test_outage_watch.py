import pytest

from fairtable_proto.v1.heartbeat_pb2 import HeartbeatRequest
from fairtable_runtime import outages
from fairtable_runtime.outages import SITE, Outage, OutageWatch


@pytest.mark.parametrize(
    ("rest_ms", "silent_ms", "waits", "ended"),
    [
        (0, 1500, False, False),
        (0, 3001, True, True),
        (15_000, 16_500, False, False),
        (15_000, 16_501, True, False),
        (15_000, 18_001, True, True),
    ],
)
async def test_a_silence_is_an_outage_only_beyond_the_rest_that_was_announced(
    monkeypatch, rest_ms, silent_ms, waits, ended
):
    monkeypatch.setattr(outages, "now", lambda: 1000)
    watch, told = OutageWatch("review", lambda: True), []
    watch.on_end(lambda *outage: told.append(outage))
    await watch.Heartbeat(HeartbeatRequest(rest_ms=rest_ms), None)
    monkeypatch.setattr(outages, "now", lambda: 1000 + silent_ms)
    assert watch.since([]) == (1000 if waits else None)
    await watch.Heartbeat(HeartbeatRequest(), None)
    assert told == [(SITE, Outage(1000, 1000 + silent_ms))] * ended
