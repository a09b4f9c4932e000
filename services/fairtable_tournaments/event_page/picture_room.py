"""How many pictures are kept, and whose gives way to a new one."""

from collections import Counter
from collections.abc import Container, Mapping
from typing import NamedTuple

from fairtable_runtime.rpc.errors import ApiError

MOST_AN_ORGANISER = 100
MOST_IN_ALL = 5000
"""As many as there can be open tournaments, so that a closed one can always give way."""


class Upload(NamedTuple):
    at: int
    organiser: str


def giving_way(uploads: Mapping[str, Upload], organiser: str, open_tournaments: Container[str]) -> str | None:
    """The tournament that must lose its picture if this organiser is to have one more. It is never an open one."""
    held = Counter(upload.organiser for upload in uploads.values())
    has_share = held[organiser] >= MOST_AN_ORGANISER
    if not has_share and len(uploads) < MOST_IN_ALL:
        return None
    closed = [
        (-held[upload.organiser], upload.at, id)
        for id, upload in uploads.items()
        if id not in open_tournaments and (upload.organiser == organiser or not has_share)
    ]
    if not closed:
        raise ApiError("not_now", "there is no room for another picture until a tournament ends", "too_many_pictures")
    return min(closed)[2]
