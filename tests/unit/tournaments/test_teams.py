"""Teams and categories in the log: their names, changes to them, drafts, and their standings."""

import random

import pytest

from fairtable_pairing.scoresheet import Board
from fairtable_pairing.team_standings import fair_count, ranks_among, team_standings
from fairtable_pairing.validation import why_illegal
from fairtable_tournament_log import schedule, stages
from fairtable_tournament_log.state import InvalidTransition
from fairtable_tournaments.standings_cache import scoreboard
from fairtable_tournaments.views import teams as views
from tests.support.bundle_builder import DIRECTOR, BundleBuilder, checked
from tests.support.limits import stated
from tests.unit.pairing.test_teams import every_seating, mates, random_letters, with_teams


class TeamEvent(BundleBuilder):
    def __init__(self, names, **terms):
        super().__init__(players=len(names), **{"teams": "apart"} | terms)
        self.add("upgraded", rules_version=2)
        for number, team in enumerate(names, 1):
            self.set_team(number, None if team == "." else team)

    def set_team(self, entrant, team):
        return self.add("team_set", DIRECTOR, entrant=entrant, team=team)

    def set_category(self, entrant, category):
        return self.add("category_set", DIRECTOR, entrant=entrant, category=category)

    def names(self, kind):
        return [getattr(entrant, kind) for entrant in self.tournament.entrants.values()]

    @property
    def drafted(self):
        return [board.seats for board in self.tournament.draft.pairing.boards]

    def verified(self):
        report = checked(self.finish().sign().bundle().replace(b'"bundle":1', b'"bundle":2', 1))
        assert (report.flaw, report.not_recomputed) == (None, [])
        return report


def test_spellings_that_differ_in_case_or_spacing_are_one_name_and_renaming_changes_it_for_all():
    event = TeamEvent(["Red Café", "REDCAFE\N{COMBINING ACUTE ACCENT}", "red  café", "Blue"])
    assert event.names("team") == ["Red Café", "Red Café", "Red Café", "Blue"]
    assert event.add("team_renamed", DIRECTOR, old="red café", new="RED café").names("team")[:3] == ["RED café"] * 3
    assert event.add("team_renamed", DIRECTOR, old="Red Café", new="blue").names("team") == ["Blue"] * 4

    event.set_category(1, "Junior;women").set_category(2, "WOMEN, Under 1,500,women")
    assert event.names("category") == ["Junior, women", "women, Under 1,500", None, None]
    event.add("category_renamed", DIRECTOR, old="women", new="Women").add("category_renamed", DIRECTOR, old="Junior")
    assert event.names("category") == ["Women", "Women, Under 1,500", None, None]
    with pytest.raises(InvalidTransition, match="no comma"):
        event.add("category_renamed", DIRECTOR, old="Women", new="Girls, Women")


@pytest.mark.parametrize("seed", range(40))
def test_a_draft_that_is_patched_still_has_as_few_team_mates_together_as_can_be(seed):
    rng = random.Random(seed)
    event = TeamEvent(random_letters(rng, 6, 8), game=("boop", "bugrace")[seed % 2]).start().pair()
    tournament = event.tournament
    for _ in range(6):
        entrant = tournament.entrants[rng.choice(tournament.seeding)]
        if rng.random() < 0.3:
            event.set_team(entrant.number, rng.choice("AB"))
        elif entrant.out or len(schedule.free(tournament)) > 2:
            event.add("reinstated" if entrant.out else "withdrew", DIRECTOR, entrant=entrant.number)
        sheet, request = tournament.sheet, schedule.pairing_request_at(tournament, 0, 7)
        assert why_illegal(sheet, request, tournament.draft.pairing) is None
        seatings = every_seating(schedule.free(tournament), sorted(map(len, event.drafted)))
        assert mates(event.drafted, sheet.teams) == min(mates(seated, sheet.teams) for seated in seatings)


def test_team_mates_whom_a_director_has_put_together_stay_together_when_someone_else_leaves():
    event = TeamEvent("AAAABBBB").start().pair()
    (one, two), (three, four), *_ = map(sorted, event.drafted)
    event.add("swapped", DIRECTOR, first=two, second=three)
    event.add("withdrew", DIRECTOR, entrant=event.drafted[-1][0])
    assert [set(table) for table in event.drafted[:2]] == [{one, three}, {two, four}]


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_rounds_still_verify_after_teams_have_changed_and_a_schedule_stays_as_it_was_drawn(format):
    event = TeamEvent("ABABAB", format=format, rounds=3).start().pair().publish().play()
    event.set_team(1, "B").add("team_renamed", DIRECTOR, old="B", new="C").set_team(6, None)
    assert event.verified().recomputed == len(event.tournament.rounds) > 2
    if format == "round_robin":
        assert {frozenset(game.seats) for game in event.tournament.sheet.games} == {
            frozenset((one, other)) for one in (1, 3, 5) for other in (2, 4, 6)
        }


def test_the_verifier_catches_a_host_that_pairs_team_mates():
    event = TeamEvent("AABB", rounds=1).start().pair(boards=(Board((1, 2)), Board((3, 4)))).publish()
    with pytest.raises(AssertionError, match="not the one that dutch-apart/1 gives"):
        event.verified()


def test_a_bracket_is_seeded_again_until_a_round_stands_but_a_cut_is_never_touched():
    event = TeamEvent("ABBA", format="knockout").start().pair()
    assert event.drafted == [(1, 3), (2, 4)]
    assert event.set_team(4, "C").set_team(3, "D").drafted == [(1, 4), (2, 3)]
    with pytest.raises(InvalidTransition, match="`teams` cannot be changed"):
        event.publish().add("amended", DIRECTOR, changes={"teams": "mixed"})

    event = TeamEvent("ABBA", rounds=1)
    event.add("amended", DIRECTOR, changes={"stages": [{"advance": 4, "format": "round_robin"}]})
    event.start().pair().publish().play()
    assert event.tournament.sheet_of(stages.next_stage(event.tournament)).teams == {}


def test_keeping_team_mates_apart_from_now_on_drops_a_draft_and_a_mere_renaming_does_not():
    event = TeamEvent("ABAB", teams="mixed").start().pair()
    assert event.add("amended", DIRECTOR, changes={"teams": "apart"}).tournament.draft is None
    assert event.pair().add("team_renamed", DIRECTOR, old="A", new="C").tournament.draft


def test_a_team_scores_what_its_best_score_and_level_teams_are_parted_by_their_best_players():
    teams = dict(enumerate("AAABBCCD", 1))
    points = {1: 3, 2: 1, 3: 1, 4: 2, 5: 2, 6: 5, 7: 0, 8: 4}
    ranks = {6: 8, 8: 1, 1: 2, 4: 3, 5: 3, 3: 5, 2: 6, 7: 7}
    table = team_standings(teams, points, ranks, best=2, disqualified={6})
    assert [(row.rank, row.team, row.points, row.members[: row.counted]) for row in table] == [
        (1, "D", 4, (8,)),
        (2, "A", 4, (1, 3)),
        (3, "B", 4, (4, 5)),
        (4, "C", 0, (7,)),
    ]
    assert [row.rank for row in team_standings({4: "A", 5: "B"}, points, ranks, best=1)] == [1, 1]
    assert ranks_among([2, 5, 4], ranks) == {5: 1, 4: 1, 2: 3}


def test_by_default_as_many_count_as_the_smallest_team_has():
    swiss = with_teams("swiss", "AAAAABBB")
    assert [fair_count(swiss, sizes) for sizes in ([5, 3], [5, 3, 1], [5, 1], [])] == [3, 3, 1, 0]
    assert fair_count(with_teams("round_robin", "AAAAABBB"), [5, 3]) == 5


def test_only_the_largest_categories_are_listed():
    (most,) = stated("A tournament's categories")
    event = TeamEvent("." * (most + 2)).start()

    def listed():
        return [one.name for one in views.winners(event.tournament, scoreboard(event.tournament.sheets)).categories]

    for number in range(1, most + 1):
        event.set_category(number, f"Born {number}")
    assert len(listed()) == most
    event.set_category(most + 1, "Women").set_category(most + 2, "Women")
    assert (len(listed()), listed()[-1]) == (most, "Women")
