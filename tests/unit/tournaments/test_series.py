"""A series' wall-clock times, its points, and who is who."""

from datetime import UTC, datetime
from itertools import islice

import pytest

from fairtable_api.common import Player
from fairtable_tournament_log.names import GivenName, Holder
from fairtable_tournament_log.season import Finish, award, tally
from fairtable_tournaments.series.people import People
from fairtable_tournaments.series.snapshots import EntrySnapshot, Snapshot
from fairtable_tournaments.series.state import Correction, Entry, Series
from fairtable_tournaments.series.weekly import Weekly, shifted


def utc(text):
    return round(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)


@pytest.mark.parametrize(
    ("weekly", "after", "starts"),
    [
        (Weekly(2, "19:30", "Europe/Berlin"), "2027-03-20", ["2027-03-23 18:30", "2027-03-30 17:30"]),
        # On 28 March there is no 02:30, so it is 03:30. The week after, it is 02:30 again.
        (Weekly(7, "02:30", "Europe/Berlin"), "2027-03-22", ["2027-03-28 01:30", "2027-04-04 00:30"]),
        # On 31 October 02:30 comes twice, and only the first has an evening.
        (Weekly(7, "02:30", "Europe/Berlin"), "2027-10-25", ["2027-10-31 00:30", "2027-11-07 01:30"]),
        (Weekly(7, "02:30", "Europe/Berlin"), "2027-10-31 00:30", ["2027-11-07 01:30"]),
        (Weekly(1, "09:00", "Pacific/Auckland"), "2027-01-03 19:59", ["2027-01-03 20:00", "2027-01-10 20:00"]),
    ],
)
def test_a_weekly_evening_keeps_its_time_on_the_wall_clock(weekly, after, starts):
    assert [slot.starts_at for slot in islice(weekly.slots_after(utc(after)), len(starts))] == [*map(utc, starts)]


def test_a_deadline_keeps_its_hour_when_the_clocks_change_between_it_and_the_start():
    moved = shifted(utc("2027-03-21 19:00"), utc("2027-03-16 18:00"), utc("2027-03-23 18:00"), "Europe/Berlin")
    assert moved == utc("2027-03-28 18:00")


@pytest.mark.parametrize(
    ("finish", "hundredths"),
    [
        (Finish(1), 1000),
        (Finish(1, 2), 800),
        (Finish(1, 3), 566),
        (Finish(2, 5), 200),
        (Finish(9), 100),
        (Finish(None), 0),
    ],
)
def test_shared_places_split_their_points_and_the_last_figure_is_for_all_below(finish, hundredths):
    assert award([10, 6, 1], finish) == hundredths


def test_the_worst_evenings_are_dropped_and_equal_totals_share_a_rank():
    first, second, third = map(Finish, (1, 2, 3))
    rows = tally([10, 6, 1], 2, [[third], [second, first, second], [first, third, second]])
    assert [(row.rank, row.total, row.dropped) for row in rows] == [(3, 100, set()), (1, 1600, {2}), (1, 1600, {1})]


def evening(id, *entries):
    """Each entry is a name and its player. A name in lower case is the player's own. All of them played."""
    made = {
        number: EntrySnapshot(Holder(player, name) if name.islower() else GivenName(name, 0), player, True, 1, True)
        for number, (name, player) in enumerate(entries, 1)
    }
    return Snapshot(id, 1, "", "", False, "final", 0, made, dict.fromkeys(made, Finish(1)), (), b"")


def groups(evenings, lines=(), corrections=(), accounts=()):
    said = [Correction(tuple(Entry(e[0], int(e[1])) for e in each), Player(id="", name=""), 0) for each in corrections]
    people = People(Series("s", lines=dict(lines), corrections=dict(enumerate(said))), evenings, dict(accounts))
    entries = (Entry(each.id, number) for each in evenings for number in each.entries)
    return {" ".join(f"{id}{number}" for id, number in people.entries_with(entry)) for entry in entries}


def test_a_name_tells_who_it_is_only_if_a_director_gave_it():
    weeks = [evening("a", ("Ann", None), ("bob", "p1")), evening("b", ("ANN", None), ("bob", "p2"))]
    assert groups(weeks) == {"a1 b1", "a2", "b2"}
    assert groups(weeks, accounts={"p1": "p2"}) == {"a1 b1", "a2 b2"}
    assert groups(weeks, corrections=[["b1"], ["a2", "b2"]]) == {"a1", "b1", "a2 b2"}


def test_a_phone_that_is_lent_does_not_make_one_person_of_two():
    weeks = [evening("a", ("Ann", "p1"), ("Bob", None)), evening("b", ("Ann", None), ("Bob", "p1"))]
    assert groups(weeks, lines={"b": {"a/1": 1, "a/2": 2}}) == {"a1 b1", "a2 b2"}


def test_a_join_lapses_once_both_have_played_in_one_evening():
    weeks = [evening("a", ("Ann", None)), evening("b", ("Annie", None)), evening("c", ("Ann", None), ("Annie", None))]
    lines, join = {"c": {"a/1": 1, "b/1": 2}}, [["a1", "b1"]]
    assert groups(weeks[:2], lines, join) == {"a1 b1"}
    assert groups(weeks, lines, join) == {"a1 c1", "b1 c2"}
