"""How often one player may hold a seat for another, by a challenge or by the offer of a rematch."""

from collections.abc import Iterable, Iterator, Mapping

from cachetools import TTLCache

from fairtable_engine.live_match import LiveMatch
from fairtable_record import Event, Match
from fairtable_record.players import is_bot, is_house_bot
from fairtable_runtime.asyncutil import monotonic, now
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow
from fairtable_runtime.storage.event_store import LAST_KEY

MOST_TO_ONE, MOST_IN_ALL = 5, 100
MOST_UNANSWERED, UNANSWERED_SECONDS, MOST_PAIRS = 20, 3600, 100_000
MOST_DECLINED, DECLINE_LASTS_MS = 3, 24 * 3600 * 1000
DECLINED, LAST_INVITED = "declined_invitations", "last_invited"


def rows(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic not in ("created", "ended"):
        return
    event = Event.stored(entry.body)
    if sender := event.data.get("invited_by"):
        yield IndexRow(DECLINED, f"{sender} {event.data['by']} {event.at:015} {event.match}", b"")
    elif creator := event.data.get("creator"):
        for invitee in _others(creator["player"], event.data.get("reserved", ())):
            yield IndexRow(LAST_INVITED, f"{creator['player']} {invitee}", b"%d" % event.at)


class Invitations:
    def __init__(self, store: EventStore, open: Mapping[str, LiveMatch]) -> None:
        self._store, self._open = store, open
        self._unanswered: TTLCache[tuple[str, str], int] = TTLCache(MOST_PAIRS, UNANSWERED_SECONDS, monotonic)
        """By sender and invitee. An invitation that is withdrawn at once can never be declined."""

    async def check(self, sender: str, reserved: Iterable[str | None]) -> None:
        if not (invitees := _others(sender, reserved)):
            return
        own = (live.match for live in self._open.values() if live.match.terms.creator == sender)
        waiting = [invitee for match in own for invitee in _awaited_at(match)]
        if len(waiting) + len(invitees) > MOST_IN_ALL or max(map(waiting.count, invitees)) >= MOST_TO_ONE:
            detail = f"you may have {MOST_TO_ONE} invitations waiting for one player and {MOST_IN_ALL} in all"
            raise ApiError("too_many_invitations", f"{detail}; wait for an answer, or close one of those tables")
        for invitee in invitees:
            if self._unanswered.get((sender, invitee), 0) >= MOST_UNANSWERED:
                detail = f"they have accepted none of your last {MOST_UNANSWERED} invitations; ask again in an hour"
                raise ApiError("too_many_invitations", detail, "invitations_unanswered")
            # A bot declines a table's settings, not its creator.
            if not is_bot(invitee) and await self._times_declined(sender, invitee) >= MOST_DECLINED:
                detail = f"they have declined {MOST_DECLINED} of your invitations within a day; let them invite you"
                raise ApiError("invitations_declined", detail)

    def note_sent(self, match: Match) -> None:
        for invitee in _awaited_at(match):
            pair = match.terms.creator or "", invitee
            self._unanswered[pair] = self._unanswered.get(pair, 0) + 1

    def note_seated(self, match: Match, player: str) -> None:
        self._unanswered.pop((match.terms.creator or "", player), None)

    async def _times_declined(self, sender: str, invitee: str) -> int:
        """Whoever invites the sender back has changed their mind."""
        since = max(now() - DECLINE_LASTS_MS, int(await self._store.get(LAST_INVITED, f"{invitee} {sender}") or 0))
        pair = f"{sender} {invitee} "
        return len(await self._store.scan(DECLINED, f"{pair}{since:015}", pair + LAST_KEY, limit=MOST_DECLINED))


def _others(sender: str | None, reserved: Iterable[str | None]) -> list[str]:
    return [player for player in reserved if player and player != sender and not is_house_bot(player)]


def _awaited_at(match: Match) -> list[str]:
    invited = () if match.result else _others(match.terms.creator, match.terms.reserved)
    return [player for player in invited if match.seat_of(player) is None]
