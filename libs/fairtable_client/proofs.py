"""Puts what this client has kept before a record or a bundle, as the page's "Keep my proof" does."""

from collections.abc import Iterable

import orjson

from fairtable_client.shapes import Json
from fairtable_client.wallet import Wallet
from fairtable_record import Event, Proof, Receipt, Succession, read_receipts
from fairtable_record.restore_gaps import receipted_events


def kept_for(ids: Iterable[str], wallet: Wallet, signer: str, host: Json) -> Proof:
    """`ids` are of matches, or of a tournament. `host` is the answer to `GET keys`."""
    receipts, events = list[Receipt](), dict[str, Event]()
    for id in ids:
        # The folder also has what an earlier run kept.
        if (file := wallet.file(id)) and file.exists():
            receipts += read_receipts(content := file.read_bytes())
            events |= receipted_events(content)
        else:
            receipts += wallet.receipts(id)
            events |= {answer.event.hash: answer.event for answer in wallet.answers(id)}
    successions = tuple(Succession.checked(line) for line in host["successions"])
    first_seen = receipts[0].key if receipts else None
    return Proof(first_seen, (signer,), tuple(dict.fromkeys(receipts)), successions, events)


def ids_in(bundle: bytes) -> list[str]:
    """The tournament's, and then those of its matches."""
    lines = map(orjson.loads, bundle.splitlines())
    return [line["match"] for line in lines if line.get("type") == "created"]
