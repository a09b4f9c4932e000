"""What a push holds. The service worker, web/features/notices/serviceWorker.ts, shows it."""

from typing import Literal, NamedTuple

import orjson

from fairtable_api.inbox import Notice
from fairtable_messages.delivery.preferences import Preferences
from fairtable_messages.delivery.wording import say, words_of

# RFC 8291 allows 3,993 bytes, which are 4,096 once encrypted. A notification shows far less.
LARGEST_PAYLOAD = 2000
LONGEST_TTL = 28 * 86_400
_URGENT = ("table_ready", "little_time", "event_starting", "challenge", "game_soon")
_ABOUT_A_TURN = ("table_ready", "your_turn", "little_time")


class Push(NamedTuple):
    title: str
    body: str
    link: str
    tag: str
    """A push replaces an earlier one with the same tag, both on its way and on the screen."""
    language: str
    urgency: Literal["normal", "high"]
    ttl: int

    def payload(self) -> bytes:
        fields = {"title": self.title, "body": self.body, "link": self.link, "tag": self.tag, "lang": self.language}
        kept = self.body
        while len(payload := orjson.dumps(fields)) > LARGEST_PAYLOAD and kept:
            kept = kept[: len(kept) * 9 // 10]
            fields["body"] = f"{kept}…"
        return payload


def push_of(notice: Notice, reader: Preferences, life_ms: int) -> Push:
    title, body = words_of(notice, reader)
    tag = notice.match if notice.match and notice.kind in _ABOUT_A_TURN else notice.id
    ttl = min(max(life_ms // 1000, 0), LONGEST_TTL)
    return Push(title, body, notice.link, tag, reader.language, "high" if notice.kind in _URGENT else "normal", ttl)


def trial_push(reader: Preferences) -> Push:
    title, body = say(reader.language, "sent.test.title"), say(reader.language, "sent.test.body")
    return Push(title, body, "/account", "test", reader.language, "high", 60)
