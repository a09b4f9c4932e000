"""What a chat or a feed shows of a link to a match, a tournament or a series. It never gives a result."""

from html import escape
from typing import Any

from fairtable_pictures.messages import MESSAGES
from fairtable_proto.v1.pages_pb2 import GetLinkPreviewResponse
from fairtable_record.players import is_bot
from fairtable_rules.game_words import title_of

_UNLISTED = '<meta name="robots" content="noindex">'


def preview_tags(frame: dict[str, Any], origin: str, path: str, language: str | None) -> str:
    """`frame` must be the public's: whoever is sent the link is shown the same."""
    words, query = _in_language(language)
    game = title_of(frame["game"], language or "en")
    names = " \N{EN DASH} ".join(_name_of(player, words["picture.bot"]) for player in frame["players"] if player)
    title = f"{names} · {game}" if names else game
    about = words["preview.seating" if frame["status"] == "seating" else "preview.watch"].format(game=game)
    picture = f"{origin}/api/v1/matches/{frame['id']}/preview.png{query}"
    return _tags(origin + path + query, title, about, picture)


def tournament_tags(shown: GetLinkPreviewResponse, origin: str, path: str, language: str | None) -> str:
    words, query = _in_language(language)
    about = shown.excerpt or words["preview.tournament"].format(game=title_of(shown.game, language or "en"))
    picture = shown.picture_path and origin + shown.picture_path
    # An app that follows `og:url` would lose a personal link's code, which only the browser knows.
    url = "" if path.endswith("/join") else origin + path + query
    return _tags(url, shown.name, about, picture, shown.picture_alt) + _UNLISTED * shown.private


def series_tags(series: dict[str, Any], origin: str, path: str, language: str | None) -> str:
    words, query = _in_language(language)
    tags = _tags(origin + path + query, series["name"], words["preview.series"], "")
    return tags + _UNLISTED if series["private"] else tags


def site_tag(name: str) -> str:
    return f'<meta property="og:site_name" content="{escape(name or "fairtable")}">'


def _in_language(language: str | None) -> tuple[dict[str, str], str]:
    """Its words, and the query that asks for it."""
    return (MESSAGES[language], f"?lang={language}") if language in MESSAGES else (MESSAGES["en"], "")


def _tags(url: str, title: str, about: str, picture: str, alt: str = "") -> str:
    shared = {"title": title, "description": about, "image": picture, "image:alt": alt}
    graph = shared | {"type": "website", "url": url}
    card = shared | {"card": "summary_large_image" if picture else "summary"}
    return "".join(
        [
            *(f'<meta property="og:{name}" content="{escape(text)}">' for name, text in graph.items() if text),
            *(f'<meta name="twitter:{name}" content="{escape(text)}">' for name, text in card.items() if text),
        ]
    )


def _name_of(player: dict[str, str], bot: str) -> str:
    return f"{player['name']} [{bot}]" if is_bot(player["id"]) else player["name"]
