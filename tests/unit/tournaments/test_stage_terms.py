import pytest

from fairtable_api.tournaments.settings import SettingChanges
from fairtable_record import Unsound
from fairtable_rules import rules_for
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.settings import TournamentSettings, default_settings
from fairtable_tournaments.settings_io import changes_to, shown_settings

KNOCKOUT = {"advance": 8, "format": "knockout", "best_of": 3}
DAY = 86_400


def read(game="boop", **asked):
    written = default_settings(rules_for(game), "swiss") | {"name": "Cup"}
    return TournamentSettings.read(written | changes_to(written, SettingChanges(**asked).message()))


def test_stages_are_shown_as_they_were_given():
    stages = [{"advance": 16, "rest": 1.5, "clock": {"per_move": 20}}, KNOCKOUT]
    assert shown_settings(read(stages=stages)).model_dump(mode="json")["stages"] == stages


def test_a_tournament_without_stages_writes_none_into_its_log():
    assert changes_to(default_settings(rules_for("boop"), "swiss"), SettingChanges(stages=[]).message()) == {}


def test_a_stage_inherits_from_the_one_before_it_all_but_the_start():
    second, third = read(rounds=7, starts_at=5, stages=[{"advance": 16, "rest": 2, "starts_at": 9}, KNOCKOUT]).stages
    assert (second.format, second.rounds, second.rest, second.starts_at) == ("swiss", 7, 2000, 9)
    assert (third.format, third.best_of, third.rest, third.starts_at) == ("knockout", 3, 2000, 0)


def test_the_time_to_sit_down_follows_a_stages_own_slow_clock():
    assert read(stages=[KNOCKOUT | {"clock": {"per_move": DAY}}]).stages[0].seating == DAY * 1000
    assert read(clock={"per_move": DAY}, stages=[KNOCKOUT | {"clock": {"per_move": 30}}]).stages[0].seating == 120_000


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"format": "knockout", "stages": [KNOCKOUT]}, "stage 2: a knockout ends with its winner"),
        ({"stages": [{"advance": 4}, KNOCKOUT]}, "stage 3: `advance` must be from 2 to 4"),
        ({"starts_at": 9, "stages": [KNOCKOUT | {"starts_at": 9}]}, "stage 2: it must start later"),
        ({"game": "bugrace", "stages": [KNOCKOUT]}, "stage 2: Bug Race"),
        ({"clock": {"per_move": DAY}, "stages": [{"advance": 8, "format": "arena"}]}, "its clock cannot be slow"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_cause(asked, cause):
    with pytest.raises((Unsound, ApiError), match=cause):
        read(**asked)
