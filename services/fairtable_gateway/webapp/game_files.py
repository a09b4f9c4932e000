"""The files that the installed games bring for the page: their boards, pictures and messages."""

from functools import cache
from pathlib import Path

from fairtable_gateway.webapp.static_files import PageFile
from fairtable_rules import games
from fairtable_rules.optional_parts import optional_folder

# No other kind is served. In particular, a game cannot put a document of its own on the site.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".md": "text/plain",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}
# An SVG that is opened by itself is a document, and the page's policy would let it run the site's scripts.
SVG_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"


def game_file(game: str, path: str) -> PageFile | None:
    """`path` is looked up among the files that the package has, and never reaches the disk."""
    return _files_of(game).get(path) if game in games() else None


@cache
def _files_of(game: str) -> dict[str, PageFile]:
    folders = {"page": optional_folder(game, "page"), "messages": optional_folder(game, "messages")}
    return {
        f"{name}/{file.relative_to(folder).as_posix()}": PageFile(file, MEDIA_TYPES[file.suffix])
        for name, folder in folders.items()
        if isinstance(folder, Path)
        for file in folder.rglob("*")
        if file.suffix in MEDIA_TYPES and file.is_file()
    }
