"""A game's rules text, as the page is given it."""

import sys

import pytest

from fairtable_gateway.matches.game_rules import rules_text
from fairtable_runtime.rpc import ApiError
from tests.support.installed_games import installed
from tests.support.limits import stated

SOURCE = "from tests.support.games.hop import Hop\n\nclass Told(Hop):\n    id = 'told/1'\n"


@pytest.fixture
def write_rules(tmp_path):
    (tmp_path / "told/messages").mkdir(parents=True)
    (tmp_path / "told/__init__.py").write_text(SOURCE)
    with installed(tmp_path, "told = told:Told"):
        yield lambda language, text: (tmp_path / f"told/messages/rules.{language}.md").write_text(text, "utf-8")
    sys.modules.pop("told", None)


def said(language):
    rules = rules_text("told", language)
    return rules.language, rules.text[0].type, rules.text[0].children[0].text


def test_a_language_that_the_game_lacks_gives_english(write_rules):
    write_rules("en", "Hop.")
    write_rules("de", "Hüpfe.")
    # As Notepad writes it.
    write_rules("ru", "\ufeff# Прыжки")
    assert said("ru") == ("ru", "heading", "Прыжки")
    assert said("fr") == said("../en") == ("en", "paragraph", "Hop.")


def test_a_game_with_no_english_gives_what_it_has(write_rules):
    write_rules("de", "Hüpfe.")
    assert said("en") == ("de", "paragraph", "Hüpfe.")


def test_a_game_without_a_text_says_so(write_rules):
    with pytest.raises(ApiError, match="told has no rules text"):
        said("en")


def test_a_text_over_the_limit_is_refused_by_name(write_rules):
    (most,) = stated("A game's rules text")
    write_rules("en", "a" * most)
    write_rules("de", "a" * (most + 1))
    assert len(said("en")[2]) == most
    with pytest.raises(ApiError, match=r"rules\.de\.md has more than"):
        said("de")
