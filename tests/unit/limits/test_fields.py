"""The stated limits on what a request's fields, and a tournament, may hold."""

import pytest
from pydantic import ValidationError

from fairtable_accounts.identity.passwords import check_new_password
from fairtable_accounts.identity.usernames import tidy_username
from fairtable_api.accounts import NewBan
from fairtable_api.common import Clock
from fairtable_api.matches import Action, NewMatch, SeatRequest
from fairtable_api.tournaments.requests import NewAnnouncement, Reason
from fairtable_api.tournaments.settings import NewTournament
from fairtable_domain.display_names import tidy_name
from fairtable_record.errors import Unsound
from fairtable_rules import RulesError, rules_for
from fairtable_runtime.rpc import ApiError
from tests.support.bundle_builder import DIRECTOR, BundleBuilder
from tests.support.limits import capped, stated, stated_in_prose

pytestmark = capped

REFUSALS = (ApiError, ValidationError, RulesError, Unsound)
SHORTEST_CLOCK, LONGEST_CLOCK, INCREMENT = stated("A clock")
ACTION, KEY = stated("An action")
(LOOK,), (NAME,) = stated("A look"), stated("A name")
(REASON,), (DELAY,) = stated("A reason"), stated("A spectator delay")
ENTRANTS, ROUNDS, STAFF, ANNOUNCEMENTS, *_ = stated("A tournament")


def table(**fields):
    return NewMatch(game="boop", seats=2, **fields)


def tournament(**fields):
    return NewTournament(name="Cup", game="boop", **fields)


def option(game, name):
    bounds = stated(f"`{name}`", column=2, page="players/rules.md")
    return lambda value: rules_for(game).start(2, {name: value}), *bounds


(DECK,) = stated_in_prose("one pack a seat, and at most {}", page="players/rules.md")
FIELDS = {
    "username": (lambda length: tidy_username("ж" * length), *stated("A username")),
    "password": (lambda length: check_new_password("ж" * length), *stated("A password")),
    "name": (lambda length: tidy_name("ж" * length), 1, NAME),
    "nonce": (lambda length: SeatRequest(nonce="ж" * length), None, NAME),
    "a table's look": (lambda length: table(look="a" * length), None, LOOK),
    "a seat's look": (lambda length: SeatRequest(nonce="", look="a" * length), None, LOOK),
    "reason": (lambda length: Reason(why="ж" * length), None, REASON),
    "reason for a ban": (lambda length: NewBan(why="ж" * length), None, REASON),
    "announcement": (lambda length: NewAnnouncement(text="ж" * length), None, REASON),
    "action": (lambda length: Action(step=0, action="ж" * length, key="k"), None, ACTION),
    "key": (lambda length: Action(step=0, action="", key="ж" * length), None, KEY),
    "clock": (lambda seconds: Clock(initial=seconds, increment=0), SHORTEST_CLOCK, LONGEST_CLOCK),
    "clock for each move": (lambda seconds: Clock(per_move=seconds), SHORTEST_CLOCK, LONGEST_CLOCK),
    "increment": (lambda seconds: Clock(initial=60, increment=seconds), 0, INCREMENT),
    "seating": (lambda seconds: table(seating=seconds), SHORTEST_CLOCK, LONGEST_CLOCK),
    "a tournament's seating": (lambda seconds: tournament(seating=seconds), None, LONGEST_CLOCK),
    "delay": (lambda seconds: table(spectator_delay=seconds), 0, DELAY),
    "a tournament's delay": (lambda seconds: tournament(spectator_delay=seconds), 0, DELAY),
    "rounds": (lambda count: tournament(rounds=count), 1, ROUNDS),
    "max_moves": option("boop", "max_moves"),
    "track": option("bugrace", "track"),
    "max_rounds": option("bugrace", "max_rounds"),
    "deck": (lambda count: rules_for("bugrace").start(2, {"deck": ["L1L2"] * count}), None, DECK),
}


@pytest.mark.parametrize(("make", "least", "most"), FIELDS.values(), ids=FIELDS)
def test_a_field_is_taken_at_its_limits_and_refused_past_them(make, least, most):
    bounds = [(most, most + 1)]
    if least is not None:
        bounds.append((least, least - (0.001 if isinstance(least, float) else 1)))
    for at, past in bounds:
        make(at)
        with pytest.raises(REFUSALS):
            make(past)


@pytest.mark.parametrize(
    ("most", "event", "fields"),
    [
        (ENTRANTS, "entered", lambda number: {"entrant": number, "name": f"Player {number}", "rating": None}),
        (STAFF, "appointed", lambda number: {"player": f"p{number}", "name": "Arbiter", "role": "arbiter"}),
        (ANNOUNCEMENTS, "announced", lambda number: {"text": "Lunch"}),
    ],
    ids=["entrants", "staff", "announcements"],
)
def test_a_tournament_holds_as_many_as_stated_and_no_more(most, event, fields):
    cup = BundleBuilder(players=0)
    # The organiser is the first of the staff.
    for number in range(1 + (event == "appointed"), most + 1):
        cup.add(event, DIRECTOR, **fields(number))
    with pytest.raises(Unsound, match=f"at most {most}"):
        cup.add(event, DIRECTOR, **fields(most + 1))
