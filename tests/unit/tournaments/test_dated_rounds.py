"""The log's rules for dated rounds. The host and the verifier share them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from fairtable_client.tournaments import spaced_dates
from fairtable_record import Unsound
from fairtable_tournament_log import dated, schedule
from fairtable_tournament_log.arrangement import DAY, HOUR, MINUTE
from fairtable_tournament_log.state import InvalidTransition
from fairtable_tournaments import scheduler
from fairtable_tournaments.log_usage import LogUsage
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked, source
from tests.support.limits import stated
from tests.support.record_builder import START

BOARD, DEADLINE = {"round": 1, "board": 1}, START + 6 * DAY


class League(BundleBuilder):
    def __init__(self, starts_at=START, deadline=DEADLINE, **terms):
        super().__init__(players=2, **terms)
        self.add("upgraded", rules_version=2).date(1, starts_at, deadline)

    def date(self, round, starts_at, deadline, **more):
        return self.add(
            "dates_set", DIRECTOR, rounds=[{"round": round, "starts_at": starts_at, "deadline": deadline}], **more
        )

    def begun(self):
        return self.start().pair().add("published", round=1, matches=[None])

    def at(self, time, type, **data):
        return self.add(type, after=time - self.events[-1].at, **BOARD, **data)

    def by(self, number, type, **data):
        return self.add(type, {"player": f"p{number}", "name": "Player"}, entrant=number, **BOARD, **data)

    def propose(self, number, time=START + DAY):
        self.proposal = self.by(number, "time_proposed", time=time).events[-1].seq
        return self

    def accept(self, number):
        return self.by(number, "time_accepted", proposal=self.proposal)

    def withdraw(self, number):
        return self.by(number, "time_withdrawn", proposal=self.proposal)

    def call(self):
        return self.propose(1).accept(2).at(START + DAY, "table_called", next="m")

    @property
    def table(self):
        return self.tournament.tables[0]

    def winners(self):
        places = dated.default_places(self.tournament, self.table)
        return [number for number, place in zip(self.table.game.seats, places, strict=True) if place]


def reason_for(act):
    with pytest.raises(InvalidTransition) as refused:
        act()
    return refused.value.reason


@pytest.mark.parametrize(
    ("steps", "winners"),
    [
        (lambda cup: cup, []),
        (lambda cup: cup.propose(2), [2]),
        (lambda cup: cup.propose(2).propose(1, START + 2 * DAY), []),
        (lambda cup: cup.propose(2).withdraw(2), []),
        (lambda cup: cup.propose(2).propose(2, START + 2 * DAY).withdraw(2), []),
        (lambda cup: cup.propose(2, None), []),
        (lambda cup: cup.propose(2).accept(1).withdraw(1), [2]),
        (lambda cup: cup.propose(2).accept(1).withdraw(2), [1]),
        (lambda cup: cup.call().add("time_missed", **BOARD, match="m", came=[2]), [2]),
        (lambda cup: cup.call().add("time_missed", **BOARD, match="m", came=[]), []),
    ],
)
def test_the_default_favours_whoever_came_or_else_offered_a_time_and_in_a_bracket_the_higher_seed(steps, winners):
    assert steps(League().begun()).winners() == winners
    assert steps(League(format="knockout").begun()).winners() == (winners or [1])


@pytest.mark.parametrize(
    "forgery",
    [
        lambda cup: cup.propose(1).at(START + DAY, "table_called", next="m"),
        lambda cup: cup.propose(1).accept(2).at(START + DAY - 1, "table_called", next="m"),
        lambda cup: cup.propose(1).accept(2).at(START + DAY + MINUTE, "time_lapsed"),
        lambda cup: cup.propose(1).accept(2).add("paused", DIRECTOR).at(START + DAY, "table_called", next="m"),
        lambda cup: cup.propose(1).add("time_accepted", DIRECTOR, entrant=2, **BOARD, proposal=cup.proposal),
        lambda cup: cup.call().add("result", match="m", places=[1, None]),
        lambda cup: cup.call().at(DEADLINE, "overdue"),
        lambda cup: cup.at(DEADLINE - 1, "overdue"),
        lambda cup: cup.at(DEADLINE + DAY, "defaulted", places=[None, None]),
        lambda cup: cup.at(DEADLINE, "overdue").at(DEADLINE + DAY - 1, "defaulted", places=[None, None]),
        lambda cup: cup.at(DEADLINE, "overdue").at(DEADLINE + DAY, "defaulted", places=[1, None]),
        lambda cup: (
            cup.date(2, 0, 0, default="director")
            .at(DEADLINE, "overdue")
            .at(DEADLINE + 99 * DAY, "defaulted", places=[None, None])
        ),
    ],
)
def test_the_host_can_neither_act_early_nor_favour_a_player(forgery):
    League().begun().at(DEADLINE, "overdue").at(DEADLINE + DAY, "defaulted", places=[None, None])
    cup = League().begun()
    with pytest.raises(Unsound):
        forgery(cup)


@pytest.mark.parametrize(
    ("absent", "came", "flaw"),
    [([1], [1], None), ([1], [2], "has `came` as [2], but the record gives [1]"), ([], [1], "it had been played")],
)
def test_who_came_is_checked_against_the_match_record(absent, came, flaw):
    cup = League(format="knockout").begun().call()
    match = cup.open("m", absent, seating=15 * MINUTE)
    if absent:
        match.add("ended", after=15 * MINUTE, places=[1, 2], reason="forfeit")
    else:
        match.play(seed=1)
    cup.add("time_missed", **source(match.events[match.seq_of("ended") - 1]), **BOARD, came=came)
    found = checked(cup.add("cancelled", DIRECTOR, why="Done").bundle().replace(b'"bundle":1', b'"bundle":2')).flaw
    assert flaw in found.why if flaw else found is None


def test_a_round_waits_for_its_start_and_does_not_hold_site_time_meanwhile(monkeypatch):
    monkeypatch.setattr(scheduler, "now", lambda: START)
    cup = League(START + DAY).start()
    assert schedule.next_round_at(cup.tournament) == START + DAY
    assert not scheduler.is_counting_down(cup.tournament)
    assert reason_for(lambda: cup.pair().add("published", DIRECTOR, round=1, matches=[None])) == "before_its_start"


def test_an_outage_just_before_a_dated_start_puts_it_off():
    cup, span = League(START + DAY, 0).start(), {"from": START + DAY - MINUTE, "to": START + DAY + HOUR}
    cup.add("outage", after=2 * DAY, **span, ms=HOUR + MINUTE, moves="break", away=["site"])
    assert schedule.next_round_at(cup.tournament) == START + DAY + HOUR + MINUTE


def test_a_round_that_is_published_after_its_deadline_still_has_time():
    cup = League().start().pair().add("published", after=9 * DAY, round=1, matches=[None])
    assert dated.deadline_of(cup.tournament, cup.table) - cup.events[-1].at == pytest.approx(3 * DAY, abs=1000)


def test_slow_games_real_boards_and_rounds_with_only_a_start_need_no_agreement():
    for cup in (League(clock={"per_move": DAY}), League(deadline=0), League(deadline=0, game="bugrace")):
        assert cup.start().pair().publish().table.match
    real = League(in_person=True).begun()
    assert (real.table.in_person, dated.due(real.tournament, real.table)) == (True, None)


def test_dates_that_cannot_work_are_refused_with_the_cause():
    assert reason_for(lambda: League(format="arena")) == "arena_dates"
    assert reason_for(lambda: League().add("amended", DIRECTOR, changes={"format": "arena"})) == "arena_dates"
    assert reason_for(lambda: League(game="bugrace")) == "race_deadline"
    assert reason_for(lambda: League(DEADLINE)) == "deadline_before_start"
    assert reason_for(lambda: League(0, START)) == "past_deadline"
    assert reason_for(lambda: League().begun().date(1, START + DAY, DEADLINE)) == "round_begun"


def test_changes_of_dates_and_all_proposals_together_are_capped():
    cup, usage = League().begun().propose(1), LogUsage()
    (most,), change = stated("Changes to the rounds' dates"), cup.events[cup.seq_of("dates_set") - 1]
    for _ in range(most):
        usage.admitted(cup.tournament, "director", "dates_set", {})
        usage.note(cup.tournament, change)
    assert reason_for(lambda: usage.admitted(cup.tournament, "director", "dates_set", {})) == "too_many"

    proposal = cup.events[-1]
    cup.tournament.entrants |= dict.fromkeys(range(3, 2001))
    for _ in range(-(-(stated("Agreeing on times")[0] // 2000) // len(proposal.line()))):
        usage.admitted(cup.tournament, "p1", "time_proposed", proposal.data)
        usage.note(cup.tournament, proposal)
    assert (
        reason_for(lambda: usage.admitted(cup.tournament, "p1", "time_proposed", proposal.data)) == "too_many_proposals"
    )
    usage.admitted(cup.tournament, "p1", "time_accepted", proposal.data)


def test_a_weekly_time_keeps_its_hour_when_summer_time_begins():
    dates = spaced_dates(datetime(2027, 3, 22, 19, tzinfo=ZoneInfo("Europe/Berlin")), 2)
    assert [start.hour for start, _ in dates.values()] == [19, 19]
    assert dates[2][0].timestamp() - dates[1][0].timestamp() == (7 * 24 - 1) * 3600
