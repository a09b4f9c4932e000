"""What a chat or a feed shows of a link to a match. It names the players, and never the result."""

from html import escape
from typing import Any

from fairtable_record.players import is_bot

TITLES = {"boop": "boop.", "bugrace": "Bug Race"}


def preview_tags(frame: dict[str, Any], origin: str, path: str) -> str:
    """`frame` must be the public's: whoever is sent the link is shown the same."""
    game = TITLES.get(frame["game"], frame["game"])
    names = " \N{EN DASH} ".join(_name_of(player) for player in frame["players"] if player)
    title = f"{names} · {game}" if names else game
    if frame["status"] == "seating":
        about = f"A table of {game} is waiting for its players."
    else:
        about = f"Watch this game of {game} move by move."
    picture = f"{origin}/api/v1/matches/{frame['id']}/preview.png"
    shared = {"title": title, "description": about, "image": picture}
    graph = shared | {"type": "website", "site_name": "fairtable", "url": origin + path}
    card = shared | {"card": "summary_large_image"}
    return "".join(
        [
            *(f'<meta property="og:{name}" content="{escape(text)}">' for name, text in graph.items()),
            *(f'<meta name="twitter:{name}" content="{escape(text)}">' for name, text in card.items()),
        ]
    )


def _name_of(player: dict[str, str]) -> str:
    return f"{player['name']} [bot]" if is_bot(player["id"]) else player["name"]
