"""When the clocks stand still for a missing gateway."""

from fairtable_engine.gateways.liveness import GRACE_MS, MAX_SILENCE_MS, GatewayLiveness


def keep_alive(liveness, streams, start, end):
    for at in range(start, end + 1, 100):
        for stream in streams:
            liveness.mark_alive(stream, at)
        since = liveness.missing_since(at)
    return since


def test_a_silent_gateway_is_missing_from_when_it_was_last_seen_until_it_is_back():
    liveness = GatewayLiveness()
    assert keep_alive(liveness, "ab", 1000, 5000) is None
    assert keep_alive(liveness, "a", 5100, 5100 + MAX_SILENCE_MS) == 5000
    assert keep_alive(liveness, "ab", 7000, 7000) is None


def test_one_that_stays_away_is_given_up():
    liveness = GatewayLiveness()
    keep_alive(liveness, "ab", 1000, 5000)
    liveness.remove("b")
    assert keep_alive(liveness, "a", 5100, 5000 + GRACE_MS) == 5000
    assert keep_alive(liveness, "a", 5100 + GRACE_MS, 9000 + GRACE_MS) is None


def test_a_standby_waits_for_as_many_as_there_were():
    liveness = GatewayLiveness(expected=2)
    assert keep_alive(liveness, "a", 1000, 4000) == 1000
    assert keep_alive(liveness, "ab", 4100, 4100) is None


def test_a_gateway_that_reconnects_is_not_a_second_one():
    liveness = GatewayLiveness()
    keep_alive(liveness, "a", 1000, 5000)
    assert keep_alive(liveness, "b", 5100, 9000) is None
