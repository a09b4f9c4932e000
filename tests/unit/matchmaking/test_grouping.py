"""Who meets whom in a queue."""

import random

from fairtable_matchmaking.grouping import WaitTimes, groups
from fairtable_matchmaking.holds import Hold
from fairtable_matchmaking.queue_entry import QueueEntryState

WAITS = WaitTimes(gather=15_000, widen=2_000)
BOOP, RACE = (2,), (2, 3, 4)


def tables(ratings, sizes, seconds=0):
    """They came in this order, within one millisecond."""
    line = [QueueEntryState(str(number), rating=rating) for number, rating in enumerate(ratings)]
    found = groups(line, "game", sizes, round(seconds * 1000), WAITS)
    return [sorted(entrant.rating for entrant in group) for group in found]


def test_near_ratings_meet_at_once_and_far_ones_when_the_window_has_widened():
    assert tables([1500, 1700], BOOP) == [[1500, 1700]]
    assert tables([1500, 2000], BOOP, seconds=5.9) == []
    assert tables([1500, 2000], BOOP, seconds=6) == [[1500, 2000]]


def test_the_nearest_is_chosen_and_a_lone_master_holds_nobody_up():
    assert tables([2400, 1500, 1650, 1520], BOOP) == [[1500, 1520]]


def test_between_equals_whoever_came_first_plays():
    line = [QueueEntryState(name, since=since) for name, since in (("late", 3), ("first", 1), ("second", 2))]
    assert [[e.player for e in group] for group in groups(line, "boop", BOOP, 3, WAITS)] == [["first", "second"]]


def test_racers_are_split_by_strength():
    ratings = [1200, 1900, 1210, 1910, 1220, 1920, 1230, 1930]
    assert tables(ratings, RACE) == [ratings[::2], ratings[1::2]]
    assert tables(ratings[:4], RACE) == []


def test_three_who_wait_start_as_three_whatever_the_third_is_rated():
    assert tables([1500, 1500, 1500], RACE, seconds=14.9) == []
    assert tables([1500, 1500, 3000], RACE, seconds=15) == [[1500, 1500, 3000]]


def test_nobody_sits_twice_and_in_the_end_at_most_one_is_left():
    dice = random.Random(4)
    for count in range(40):
        ratings = dice.sample(range(10_000), count)
        for sizes in (BOOP, RACE):
            for seconds in (0, 16, 200):
                found = tables(ratings, sizes, seconds)
                seated = [rating for table in found for rating in table]
                assert len(seated) == len(set(seated))
                assert {len(table) for table in found} <= set(sizes)
            assert len(seated) >= count - 1


def player(name, since, let_down_at=0):
    return QueueEntryState(name, since=since, let_down_at=let_down_at)


def names(waiting, sizes, expected=()):
    return [[entry.player for entry in group] for group in groups(waiting, "game", sizes, 100, WAITS, expected)]


def test_those_who_were_let_down_meet_at_once_and_take_no_newcomer_with_them():
    line = [player("fresh", 0), player("a", 1, 10), player("b", 2, 20), player("fresher", 30)]
    assert names(line, BOOP) == [["a", "b"], ["fresh", "fresher"]]
    assert names([*line, player("c", 3, 20), player("let down on purpose", 40, 50)], RACE) == [["a", "b", "c"]]


def test_whoever_was_let_down_waits_for_another_who_may_come_back_but_not_for_later_arrivals():
    line = [player("a", 1, 10), player("fresh", 30)]
    assert names(line, BOOP, expected=[player("let down too", 20, 25)]) == []
    assert names(line, BOOP, expected=[player("sitting since before", 5)]) == []
    assert names(line, BOOP, expected=[player("sitting since after", 20)]) == [["a", "fresh"]]


def test_each_miss_costs_more_up_to_half_an_hour_and_one_is_forgiven_each_hour():
    hold, waits, hour = Hold(), [], 3_600_000
    for _ in range(6):
        at, hold = hold.until, hold.after_miss(hold.until, "missed")
        waits.append((hold.until - at) // 1000)
    assert waits == [5, 30, 120, 600, 1800, 1800]
    assert [hold.misses_at(hold.until + later) for later in (hour - 1, hour, 5 * hour, 9 * hour)] == [5, 4, 0, 0]
