"""The log's rules for places, the waiting list and approval. The host and the verifier share them."""

import contextlib
import random

import pytest

from fairtable_record import Unsound
from fairtable_tournament_log import capacity
from fairtable_tournament_log.state import InvalidTransition
from fairtable_tournaments.log_usage import LogUsage
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked
from tests.support.limits import stated


def player(number):
    return {"player": f"p{number}", "name": f"Player {number}"}


class Field(BundleBuilder):
    def __init__(self, players, **terms):
        super().__init__(players, **{"rounds": 3} | terms)
        self.add("upgraded", rules_version=2)

    def join(self, guest=True, rating=None):
        number = self.tournament.next_number
        return self.add("entered", player(number), entrant=number, guest=guest, rating=rating, **player(number))

    def roster(self):
        return self.add("entered", DIRECTOR, entrant=self.tournament.next_number, name="From the roster", rating=None)

    def own(self, type, *numbers):
        for number in numbers:
            self.add(type, player(number), entrant=number)
        return self

    def direct(self, type, number, **data):
        return self.add(type, DIRECTOR, entrant=number, why="", **data)

    def amend(self, **changes):
        return self.add("amended", DIRECTOR, changes=changes)

    @property
    def lists(self):
        """Who has a place, and who waits."""
        tournament = self.tournament
        return tuple([e.number for e in part(tournament)] for part in (capacity.with_a_place, capacity.waiting_list))

    def status(self, number):
        return self.tournament.status_of(self.tournament.entrants[number])


def refused(act):
    with pytest.raises(InvalidTransition) as raised:
        act()
    return raised.value.reason


@pytest.mark.parametrize(
    "free_a_place",
    [
        lambda field: field.own("withdrew", 2),
        lambda field: field.direct("removed", 2),
        lambda field: field.direct("disqualified", 2),
        lambda field: field.add("withdrew", entrant=2, why="banned"),
        lambda field: field.direct("merged", 1, duplicate=2, name="Player 1", rating=None),
    ],
)
def test_a_freed_place_goes_to_the_first_who_waits(free_a_place):
    field = Field(4, max_entrants=2)
    assert field.lists == ([1, 2], [3, 4])
    assert free_a_place(field).lists == ([1, 3], [4])


def test_whoever_returns_goes_to_the_back():
    field = Field(4, max_entrants=2).own("withdrew", 1).own("reinstated", 1)
    assert field.lists == ([2, 3], [4, 1])
    assert refused(lambda: field.own("reinstated", 1)) == "entry_changed"


def test_changing_the_cap_back_restores_both_lists():
    field = Field(5, max_entrants=3).own("withdrew", 1).own("reinstated", 1)
    assert field.amend(max_entrants=1).lists == ([2], [3, 4, 5, 1])
    assert field.amend(max_entrants=0).lists == ([1, 2, 3, 4, 5], [])
    assert field.amend(max_entrants=3).lists == ([2, 3, 4], [5, 1])


def test_a_roster_waits_like_anyone_and_a_merge_keeps_the_better_turn():
    field = Field(1, max_entrants=2).roster().roster().join().roster()
    assert field.lists == ([1, 2], [3, 4, 5])
    assert field.direct("merged", 5, duplicate=1, name="One", rating=None).lists == ([2, 5], [3, 4])
    assert field.direct("merged", 2, duplicate=4, name="Four", rating=None).lists == ([2, 5], [3])


def test_someone_who_is_let_in_displaces_nobody_and_can_be_put_back():
    field = Field(5, max_entrants=2).direct("let_in", 4)
    assert field.lists == ([1, 2, 4], [3, 5])
    assert field.direct("put_back", 4).lists == ([1, 2], [3, 4, 5])
    assert field.direct("let_in", 4).own("withdrew", 1).lists == ([2, 4], [3, 5])
    assert refused(lambda: field.own("let_in", 3)) == "forbidden"


def test_at_the_start_the_places_of_the_absent_go_to_those_who_wait_and_have_checked_in():
    field = Field(6, max_entrants=3, check_in=True).own("checked_in", 1, 2, 6, 5).start()
    assert (field.tournament.seeding, field.lists) == ([1, 2, 5], ([1, 2, 5], [4, 6]))
    assert field.add("unstarted", DIRECTOR, why="").lists == ([1, 2, 3], [4, 5, 6])
    assert field.start().own("checked_in", 3).lists == ([1, 2, 5], [4, 6, 3])
    assert field.own("withdrew", 1).tournament.seeding == [1, 2, 5, 6]


def test_during_play_a_withdrawal_frees_a_place_only_while_latecomers_may_join():
    field = Field(4, max_entrants=3).start().pair().own("withdrew", 1).own("reinstated", 1)
    assert field.lists == ([2, 3, 4], [1])
    pairing = field.tournament.draft.pairing
    assert {*pairing.boards[0].seats, pairing.byes[0].entrant} == {2, 3, 4}
    closed = Field(4, max_entrants=3, late_entry=False).start().own("withdrew", 1)
    assert closed.lists == ([2, 3], [4])
    assert closed.own("reinstated", 1).lists == ([1, 2, 3], [4])


def test_a_break_in_an_arena_costs_no_place():
    field = Field(3, max_entrants=2, format="arena").start().own("withdrew", 1)
    assert field.own("reinstated", 1).lists == ([1, 2], [3])
    assert field.direct("withdrew", 1).lists == ([2, 3], [])


def test_only_a_director_gets_anyone_past_approval():
    field = Field(4, approval=True, max_entrants=2).roster()
    field.direct("approved", 2).direct("approved", 1).direct("declined", 3).own("withdrew", 4).own("reinstated", 4)
    assert [*map(field.status, range(1, 6))] == ["waiting", "ready", "declined", "pending", "invited"]
    assert [refused(lambda t=type: field.own(t, 3)) for type in ("withdrew", "reinstated")] == ["entry_declined"] * 2
    assert field.direct("reconsidered", 2).lists == ([1, 5], [])
    assert field.amend(approval=False).lists == ([1, 5], [2, 4])
    assert field.status(3) == "declined"


def test_the_rules_of_entry_name_the_range_and_the_rating_and_spare_a_personal_link():
    field = Field(0, accounts_only=True, min_rating=1200, max_rating=1600)
    assert refused(lambda: field.join(rating=1400)) == "accounts_only"
    assert refused(lambda: field.join(guest=False)) == "unrated"
    for rating in (1199, 1601):
        with pytest.raises(InvalidTransition, match=f"from 1200 to 1600, and yours is {rating}"):
            field.join(False, rating)
    field.join(False, 1200).join(False, 1600).amend(admit_unrated=True).join(guest=False)
    assert field.roster().add("claimed", player(4), entrant=4, player="p4", guest=True).lists == ([1, 2, 3, 4], [])
    with pytest.raises(Unsound, match="min_rating"):
        field.amend(min_rating=1601)


def test_the_verifier_catches_a_host_that_passes_over_the_waiting_list_or_the_rules():
    field = Field(4, max_entrants=2, rounds=1, max_rating=1500, admit_unrated=True).own("withdrew", 1).finish()
    assert checked(field.bundle()).flaw is None
    for seq, lie in ((field.seq_of("started"), {"seeding": [2, 4]}), (field.seq_of("entered"), {"rating": 1501})):
        assert checked(field.forged_at(seq, **lie)).flaw.seq == seq


@pytest.mark.parametrize("seed", range(30))
def test_whatever_happens_the_cap_holds_and_no_place_stays_free_while_someone_waits(seed):
    dice, field = random.Random(seed), Field(4, max_entrants=3, check_in=seed % 2 == 0, rounds=30)
    tournament = field.tournament
    for _ in range(150):
        one, other = (dice.randrange(1, tournament.next_number) for _ in range(2))
        acts = [
            field.enter,
            field.roster,
            field.start,
            lambda: field.add("unstarted", DIRECTOR, why=""),
            lambda: field.amend(approval=dice.random() < 0.5),
            lambda: tournament.status == "entry" and field.amend(max_entrants=dice.randint(1, 6)),
            lambda a=one, b=other: field.direct("merged", a, duplicate=b, name="Merged", rating=None),
            *(lambda t=type, n=one: field.own(t, n) for type in ("withdrew", "reinstated", "checked_in") * 2),
            *(
                lambda t=type, n=one: field.direct(t, n)
                for type in ("approved", "declined", "reconsidered", "let_in", "put_back", "reinstated", "disqualified")
            ),
        ]
        with contextlib.suppress(Unsound):
            dice.choice(acts)()
        placed, most = capacity.with_a_place(tournament), tournament.settings.max_entrants
        assert sum(not entrant.let_in for entrant in placed) <= most
        assert all(entrant.approval != "needed" for entrant in placed)
        could_play = [
            entrant
            for entrant in capacity.waiting_list(tournament)
            if tournament.status == "entry" or tournament.readiness(entrant) == "ready"
        ]
        assert len(placed) >= most or not could_play


def test_nobody_can_be_told_of_decisions_or_of_a_new_cap_without_end():
    (decisions,), (caps,) = stated("A director's decisions on one entry"), stated("Changes to the number of places")
    field, usage = Field(2, approval=True), LogUsage()

    def do(type, **data):
        field.add(type, DIRECTOR, **usage.admitted(field.tournament, "director", type, data))
        usage.note(field.tournament, field.events[-1])

    for count in range(decisions):
        do("reconsidered" if count % 2 else "approved", entrant=1)
    for count in range(caps):
        do("amended", changes={"max_entrants": 2 + count})
    assert refused(lambda: do("declined", entrant=1)) == refused(lambda: do("amended", changes={"max_entrants": 2}))
    assert refused(lambda: do("declined", entrant=1)) == "too_many"
    do("declined", entrant=2)
