"""The answer to `GET games`: all that the lobby and the forms need, so that they load no game's own files."""

from functools import cache

from fairtable_api.common import Clock
from fairtable_api.games import Game, GameFiles, GameWords
from fairtable_api.tournaments.settings import Scoring
from fairtable_pairing.table_sizes import formats_for
from fairtable_rules import info_for
from fairtable_rules.analysis_parts import has_ai, has_fair_play, has_positions
from fairtable_rules.game_words import catalogues, words_of
from fairtable_rules.optional_parts import optional_folder


@cache
def described(game: str) -> Game:
    info = info_for(game)
    rules = info.rules
    return Game(
        game=game,
        rules=rules.id,
        versions=list(info.versions),
        title=rules.title,
        seats=sorted(rules.seat_counts),
        modes={mode: dict(options) for mode, options in rules.modes.items()},
        chance=rules.chance,
        time_bank=rules.time_bank,
        words=_words(game),
        clocks=[Clock(**clock) for clock in info.clocks],
        scoring=Scoring(**info.scoring),
        formats={format: list(sizes) for format, sizes in formats_for(rules.seat_counts).items()},
        secrets=info.secrets,
        layout=hasattr(rules, "layout"),
        evaluation=has_ai(game),
        analysis=has_positions(rules) and has_ai(game),
        fair_play=has_fair_play(rules) and has_ai(game),
        files=_files(game),
    )


def _words(game: str) -> dict[str, GameWords]:
    info = info_for(game)

    def words(language: str) -> GameWords:
        said = words_of(game, language).messages
        return GameWords(
            title=said.get("title", info.rules.title),
            tagline=said.get("tagline", info.tagline),
            modes={mode: said.get(f"mode.{mode}", mode.capitalize()) for mode in info.rules.modes},
        )

    return {language: words(language) for language in sorted({"en", *catalogues(game)})}


def _files(game: str) -> GameFiles:
    page, messages = (
        {file.name: f"/game-files/{game}/{name}/{file.name}" for file in folder.iterdir()} if folder else {}
        for name, folder in (("page", optional_folder(game, "page")), ("messages", optional_folder(game, "messages")))
    )
    return GameFiles(
        board=page.get("board.js"),
        styles=page.get("board.css"),
        cover=page.get("cover.svg"),
        messages={name.removesuffix(".json"): url for name, url in messages.items() if name.endswith(".json")},
        rules={name.split(".")[1]: url for name, url in messages.items() if name.startswith("rules.")},
    )
