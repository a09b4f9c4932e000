"""How often one organiser's tournaments may ask someone to join their staff."""

from collections.abc import Iterable, Iterator

from fairtable_record import Event
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import ApiError
from fairtable_runtime.storage.event_store import LAST_KEY, EventRecord, EventStore
from fairtable_runtime.storage.recorder import IndexRow
from fairtable_tournament_log.state import Tournament

MOST_TO_ONE, MOST_IN_ALL = 5, 100
MOST_DECLINED, DECLINE_LASTS_MS = 3, 7 * 24 * 3600 * 1000
DECLINED = "declined_staff_invitations"


def is_invited(tournament: Tournament, player: str) -> bool:
    return not tournament.closed and player in tournament.staff and not tournament.staff[player].accepted


def rows(record: EventRecord) -> Iterator[IndexRow]:
    if record.topic == "dismissed" and (organiser := (event := Event.stored(record.body)).data.get("invited_by")):
        yield IndexRow(DECLINED, f"{organiser} {event.data['player']} {event.at:015} {record.stream}", b"")


async def check(store: EventStore, open: Iterable[Tournament], organiser: str, player: str) -> None:
    own = [tournament for tournament in open if tournament.organiser == organiser]
    waiting = [member for tournament in own for member in tournament.staff if is_invited(tournament, member)]
    if waiting.count(player) >= MOST_TO_ONE or len(waiting) >= MOST_IN_ALL:
        detail = f"an organiser may have {MOST_TO_ONE} invitations waiting for one person and {MOST_IN_ALL} in all"
        raise ApiError("too_many_invitations", f"{detail}; wait for an answer, or withdraw one")
    pair = f"{organiser} {player} "
    declined = await store.scan(DECLINED, f"{pair}{now() - DECLINE_LASTS_MS:015}", pair + LAST_KEY, limit=MOST_DECLINED)
    if len(declined) >= MOST_DECLINED:
        detail = f"they have declined {MOST_DECLINED} of this organiser's invitations within a week; ask again later"
        raise ApiError("invitations_declined", detail, "staff_invitations_declined")
