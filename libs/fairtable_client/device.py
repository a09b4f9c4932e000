"""What one client needs to sign: its key, its player's id, and its seat and latest event in each match."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from fairtable_client.connection import Connection
from fairtable_client.errors import BadReceipt
from fairtable_client.key_file import key_in
from fairtable_client.other_signers import OtherSigner, other_signers
from fairtable_client.shapes import Frame
from fairtable_record import Event, PlayerKey, Unsound
from fairtable_record.player_signatures import check_signature
from fairtable_record.signer_runs import is_players_own

REMEMBERED = 10_000

K = TypeVar("K")
V = TypeVar("V")


class Place(NamedTuple):
    """Our seat in a match, and the latest of its events that we know."""

    seat: int
    seq: int
    hash: str


class Device:
    def __init__(
        self, connection: Connection, key: PlayerKey | Path, on_other_signer: Callable[[OtherSigner], None]
    ) -> None:
        self._connection, self._key, self._on_other_signer = connection, key, on_other_signer
        self._player: tuple[str | None, str] | None = None
        # By token too, since one client may sign in as somebody else.
        self._places: dict[tuple[str | None, str], Place] = {}
        self._told: dict[tuple[str, int, bool], None] = {}

    @cached_property
    def key(self) -> PlayerKey:
        """A client that only watches leaves no key on disk."""
        return key_in(self._key) if isinstance(self._key, Path) else self._key

    def signed_in(self, token: str, player: str) -> None:
        self._connection.token, self._player = token, (token, player)

    async def player(self) -> str:
        token = self._connection.token
        if not self._player or self._player[0] != token:
            self._player = token, (await self._connection.json("GET", "me"))["id"]
        return self._player[1]

    def place_in(self, match: str) -> Place | None:
        return self._places.get((self._connection.token, match))

    def forget(self, match: str) -> None:
        self._places.pop((self._connection.token, match), None)

    def reach(self, match: str, place: Place) -> None:
        known = self.place_in(match)
        if not known or known.seat != place.seat or known.seq <= place.seq:
            _put(self._places, (self._connection.token, match), place)

    def see(self, frame: Frame) -> Frame:
        if frame.cause == "restored":
            self.forget(frame.id)
        # Only a server from before signatures leaves a seat's `signers` empty.
        if frame.you is not None and frame.signers:
            self.reach(frame.id, Place(frame.you, frame.seq, frame.hash))
        for other in other_signers(frame, self.key.public) if frame.signers else ():
            # Once for each run, and again if it ends in a resignation.
            if (mark := (frame.id, other.run["seq"], other.run["last_type"] == "resigned")) not in self._told:
                _put(self._told, mark, None)
                self._on_other_signer(other)
        return frame

    def check_stored(self, event: Event, known_seq: int) -> None:
        """Raises `BadReceipt` unless the event that answers our signed request holds our signature.

        The answer to a repeat is the first event, which may be older than our request, or have an older `seen`.
        """
        if event.data.get("signer") == self.key.public:
            try:
                check_signature(event.match, event.type, event.data, [event.data.get("seen", "")])
            except Unsound as error:
                raise BadReceipt(f"the server did not store our signature as it was sent: {error}") from None
        elif event.seq > known_seq and is_players_own(event):
            raise BadReceipt("the server stored the event without our signature")


def _put(recent: dict[K, V], key: K, value: V) -> None:
    recent[key] = value
    if len(recent) > REMEMBERED:
        del recent[next(iter(recent))]
