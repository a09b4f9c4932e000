import pytest

from fairtable_api.tournaments.settings import SettingChanges
from fairtable_record import Unsound
from fairtable_rules import rules_for
from fairtable_tournament_log.settings import SETTINGS, Setting, TournamentSettings, default_settings
from fairtable_tournaments.settings_io import changes_to, shown_settings

WRITTEN = default_settings(rules_for("boop"), "swiss") | {"name": "Cup"}


def other_values(setting):
    if setting.choices:
        return [choice for choice in setting.choices if choice != setting.default]
    if type(setting.default) is bool:
        return [not setting.default]
    return [setting.default / 1000 + 1.5 if setting.duration else setting.default + 1]


@pytest.mark.parametrize(("name", "value"), [(n, v) for n, setting in SETTINGS.items() for v in other_values(setting)])
def test_a_setting_goes_from_http_through_the_proto_into_the_log_and_back(name, value):
    changes = changes_to(WRITTEN, SettingChanges(**{name: value}).message())
    assert changes == {name: value * 1000 if SETTINGS[name].duration else value}
    assert getattr(shown_settings(TournamentSettings.read(WRITTEN | changes)), name) == value


def test_whole_numbers_are_shown_whole():
    shown = shown_settings(TournamentSettings.read(WRITTEN)).model_dump_json()
    assert '"rest":30,' in shown
    assert '"clock":{"initial":300,"increment":3}' in shown
    assert '"scoring":{"places":[[1,0]],"forfeit_win":1,"bye":1,"requested_bye":0.5,"no_show":0}' in shown


def test_a_log_may_lack_a_later_setting_but_none_of_the_first_release():
    assert Setting(7, "Added later.", within=(1, 9)).read(WRITTEN, "later") == 7
    with pytest.raises(Unsound, match="late_entry"):
        TournamentSettings.read({name: value for name, value in WRITTEN.items() if name != "late_entry"})
