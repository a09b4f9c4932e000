"""What readers are shown of a tournament. Each is built from the state that its reader may see."""

import hashlib

from pydantic import BaseModel

from fairtable_api.common import Player
from fairtable_record import Event


def as_json(view: BaseModel) -> bytes:
    return view.model_dump_json().encode()


def tag_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def author_of(event: Event) -> Player:
    return Player(id=event.data["by"]["player"], name=event.data["by"]["name"])
