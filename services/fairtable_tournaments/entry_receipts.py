"""An entrant's key and nonce on their way into the log, and the receipt that they get for them."""

from dataclasses import asdict

from fairtable_api.tournaments.responses import EntryReceipt
from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player
from fairtable_record import Event
from fairtable_record.player_signatures import BadSignature, check_entry_signature
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Entrant, Tournament
from fairtable_tournaments.live_tournament import LiveTournament, UnitOfWork


def device_fields(tournament: Tournament, by: Player, device: pb.EntryDevice) -> dict[str, str]:
    """For the entry's event. A log that was begun without a commitment goes on without them."""
    if device.commitment and device.commitment != tournament.seeds.commitment:
        raise ApiError("wrong_commitment", "that is not this tournament's commitment; look at the tournament again")
    if device.nonce and not device.commitment:
        raise ApiError("invalid", "send `nonce` with the tournament's `commitment`, and draw it after you see that")
    given = {field.name: value for field, value in device.ListFields()}
    try:
        check_entry_signature(tournament.id, by.id, given)
    except BadSignature as error:
        raise ApiError("bad_signature", str(error)) from None
    return given if tournament.seeds.commitment else {}


def add_key(work: UnitOfWork, by: Player, entrant: Entrant, device: dict[str, str]) -> None:
    """Once play is over it does nothing. A refusal would tell of the end before the spectator delay has passed."""
    if "signer" in device and device["signer"] not in entrant.keys and work.tournament.status in ("entry", "running"):
        work.add("key_added", by, entrant=entrant.number, **device)


def receipt_for(loaded: LiveTournament, player: str, signer: str | None) -> EntryReceipt:
    """It waits for the spectator delay, since its `seq` tells how much has happened."""
    entrant = loaded.live.entry_of(player)
    event = _entry_event(entrant, player, signer) if entrant else None
    if event is None or event.seq > loaded.seen_by(player).last.seq:
        return EntryReceipt(event=None, receipt=None)
    return EntryReceipt.model_validate({"event": asdict(event), "receipt": asdict(loaded.receipt(event))})


def _entry_event(entrant: Entrant, player: str, signer: str | None) -> Event | None:
    """The latest with that key. With no key, the one by which the player came to hold the entry."""
    events = reversed(entrant.entry_events)
    if signer:
        return next((event for event in events if event.data.get("signer") == signer), None)
    return next((event for event in events if event.type != "key_added" and event.data["by"]["player"] == player), None)
