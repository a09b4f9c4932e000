"""What a chat or a feed shows of a link to a match. It names the players, and never the result."""

from html import escape
from typing import Any

from fairtable_pictures.messages import MESSAGES
from fairtable_record.players import is_bot


def preview_tags(frame: dict[str, Any], origin: str, path: str, language: str | None) -> str:
    """`frame` must be the public's: whoever is sent the link is shown the same."""
    words, query = (MESSAGES[language], f"?lang={language}") if language in MESSAGES else (MESSAGES["en"], "")
    game = words.get(f"picture.game.{frame['game']}", frame["game"])
    names = " \N{EN DASH} ".join(_name_of(player, words["picture.bot"]) for player in frame["players"] if player)
    title = f"{names} · {game}" if names else game
    about = words["preview.seating" if frame["status"] == "seating" else "preview.watch"].format(game=game)
    picture = f"{origin}/api/v1/matches/{frame['id']}/preview.png{query}"
    shared = {"title": title, "description": about, "image": picture}
    graph = shared | {"type": "website", "site_name": "fairtable", "url": origin + path + query}
    card = shared | {"card": "summary_large_image"}
    return "".join(
        [
            *(f'<meta property="og:{name}" content="{escape(text)}">' for name, text in graph.items()),
            *(f'<meta name="twitter:{name}" content="{escape(text)}">' for name, text in card.items()),
        ]
    )


def _name_of(player: dict[str, str], bot: str) -> str:
    return f"{player['name']} [{bot}]" if is_bot(player["id"]) else player["name"]
