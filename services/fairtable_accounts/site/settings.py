"""The site's name, contact and privacy notice, and who may come in. Each event holds what changed."""

import asyncio
import hashlib
from typing import Any

import orjson

from fairtable_api.site import LONGEST_SITE_TEXTS
from fairtable_domain.display_names import tidy_name, tidy_text
from fairtable_files.characters import is_blank
from fairtable_proto.v1 import site_pb2 as pb
from fairtable_runtime.asyncutil import Notifier, now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventRecord, EventStore

STREAM, SITE_CHANGED = "site", "site_changed"
DEFAULTS = {"name": "", "contact": "", "privacy": "", "guests_open": True, "signups_open": True}


class SiteRepository:
    """Held in memory, so that a new guest costs no read."""

    def __init__(self, store: EventStore) -> None:
        self._store, self._version = store, 0
        self._values: dict[str, Any] = DEFAULTS
        self.present, self.changed = pb.Site(), Notifier()

    async def load(self) -> None:
        for entry in await self._store.read(STREAM):
            self._values, self._version = self._values | orjson.loads(entry.body)["changes"], entry.version
        self.present = await asyncio.to_thread(_message, self._values)

    async def change(self, asked: dict[str, Any], by: str) -> None:
        """One at a time: the caller holds the admins' lock."""
        tidied = {name: _tidy(name, value) for name, value in asked.items()}
        if changes := {name: value for name, value in tidied.items() if value != self._values[name]}:
            # Before the commit, since a text that cannot be formatted is refused.
            after = await asyncio.to_thread(_message, self._values | changes)
            body = orjson.dumps({"changes": changes, "by": by or None, "at": now()})
            await self._store.commit([EventRecord(STREAM, self._version + 1, SITE_CHANGED, body)])
            self._values, self._version, self.present = self._values | changes, self._version + 1, after
            self.changed.notify()

    def check_guests_open(self) -> None:
        if self.present.guests_closed:
            way_in = "sign in" if self.present.signups_closed else "sign in, or open an account"
            raise ApiError("forbidden", f"this site takes no guests; {way_in}", "guests_closed")

    def check_signups_open(self) -> None:
        if self.present.signups_closed:
            detail = "this site opens accounts only by invitation; ask one of its admins for a link"
            raise ApiError("forbidden", detail, "signups_closed")


def _tidy(name: str, value: str | bool) -> str | bool:
    if isinstance(value, bool):
        return value
    if is_blank(value):
        return ""
    if name == "name":
        return tidy_name(value)
    if len(value) > LONGEST_SITE_TEXTS[name]:
        raise ApiError("invalid", f"`{name}` has at most {LONGEST_SITE_TEXTS[name]} characters; this has {len(value)}")
    return tidy_text(value.expandtabs(4))


def _message(values: dict[str, Any]) -> pb.Site:
    return pb.Site(
        # Not the version, which a restore could give to other settings.
        tag=hashlib.sha256(orjson.dumps(values)).hexdigest()[:16],
        name=values["name"],
        contact=values["contact"],
        privacy=values["privacy"],
        guests_closed=not values["guests_open"],
        signups_closed=not values["signups_open"],
        formatted_contact=_formatted(values["contact"], "contact"),
        formatted_privacy=_formatted(values["privacy"], "privacy"),
    )


def _formatted(text: str, part: str) -> bytes:
    if not text:
        return b"[]"
    # A site that has no texts is spared the parser's memory.
    from fairtable_domain.markup import tree_of

    return orjson.dumps([node.model_dump() for node in tree_of(text, part)])
