"""What an entrant's own device puts into the log: its key, and a nonce for the pairings' seeds."""

from fairtable_record import Event, Unsound
from fairtable_record.errors import hex_bytes, optional, required
from fairtable_tournament_log.state import Entrant, Tournament

LONGEST_NONCE = 64


def key_added(tournament: Tournament, event: Event) -> None:
    """The entry's player has come on another device."""
    entrant = tournament.entrant(required(event.data, "entrant", int))
    required(event.data, "signer", str)
    check_device(tournament, event)
    note_device(tournament, entrant, event)


def check_device(tournament: Tournament, event: Event) -> None:
    """The signature is left to the request and to a verifier, since the host replays a log often."""
    data = event.data
    if data.get("signer") is not None:
        hex_bytes(data, "signer", 32)
    if (nonce := optional(data, "nonce", str)) is not None:
        if not 0 < len(nonce) <= LONGEST_NONCE:
            raise Unsound(f"a nonce has 1 to {LONGEST_NONCE} characters")
        required(data, "commitment", str)
    if optional(data, "commitment", str) not in (None, tournament.seeds.commitment):
        raise Unsound("the entrant saw another commitment than the one in `created`")


def note_device(tournament: Tournament, entrant: Entrant, event: Event) -> None:
    entrant.entry_events.append(event)
    if nonce := event.data.get("nonce"):
        tournament.seeds.add_nonce(nonce)
