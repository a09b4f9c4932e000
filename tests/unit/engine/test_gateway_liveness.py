"""When the clocks stand still for a missing gateway."""

from fairtable_engine.gateways.liveness import GRACE, SILENCE, GatewayLiveness


def hear(roll, links, start, end):
    for at in range(start, end + 1, 100):
        for link in links:
            roll.hear(link, at)
        since = roll.missing_since(at)
    return since


def test_a_silent_gateway_is_missing_from_when_it_was_last_heard_until_it_is_back():
    roll = GatewayLiveness()
    assert hear(roll, "ab", 1000, 5000) is None
    assert hear(roll, "a", 5100, 5100 + SILENCE) == 5000
    assert hear(roll, "ab", 7000, 7000) is None


def test_one_that_stays_away_is_given_up():
    roll = GatewayLiveness()
    hear(roll, "ab", 1000, 5000)
    roll.lose("b")
    assert hear(roll, "a", 5100, 5000 + GRACE) == 5000
    assert hear(roll, "a", 5100 + GRACE, 9000 + GRACE) is None


def test_a_standby_waits_for_as_many_as_there_were():
    roll = GatewayLiveness(expected=2)
    assert hear(roll, "a", 1000, 4000) == 1000
    assert hear(roll, "ab", 4100, 4100) is None


def test_a_gateway_that_links_again_is_not_a_second_one():
    roll = GatewayLiveness()
    hear(roll, "a", 1000, 5000)
    assert hear(roll, "b", 5100, 9000) is None
