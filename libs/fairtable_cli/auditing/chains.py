"""The sealed chains in a record or a bundle. Whether their moves are legal is for `fairtable verify` to say."""

from typing import IO, NamedTuple

from fairtable_record import Event, Seal, UnreadableFile
from fairtable_record.checkpoint import SealLeaf
from fairtable_record.errors import Unsound
from fairtable_record.event import NO_HASH
from fairtable_record.reading import stream_lines
from fairtable_tournament_log.bundle.format import LARGEST_BUNDLE, LONGEST_LOG_LINE, is_header


class Chain(NamedTuple):
    seal: Seal
    hashes: bytes
    """Of every event, end to end."""
    delay: int
    is_tournament: bool

    @property
    def name(self) -> str:
        return f"{'tournament' if self.is_tournament else 'match'} {self.seal.match}"

    def passes_through(self, point: Seal | SealLeaf) -> bool:
        return point.seq > 0 and self.hashes[32 * (point.seq - 1) : 32 * point.seq].hex() == point.hash


def chains_in(file: IO[bytes]) -> list[Chain]:
    chains, hashes, delay, tournament = list[Chain](), bytearray(), 0, None
    for number, line in enumerate(stream_lines(file, LARGEST_BUNDLE, LONGEST_LOG_LINE), 1):
        try:
            if is_header(line):
                tournament = line.get("tournament")
            elif "prev" in line:
                event = Event.checked(line)
                if (event.seq, event.prev) != (len(hashes) // 32 + 1, hashes[-32:].hex() or NO_HASH):
                    raise Unsound("it does not follow the event before")
                if not hashes:
                    delay = stated if type(stated := event.data.get("spectator_delay")) is int else 0
                hashes += bytes.fromhex(event.hash)
            elif "old_signature" not in line:
                seal = Seal.checked(line)
                chains.append(Chain(seal, bytes(hashes), delay, seal.match == tournament))
                if seal.seq != len(hashes) // 32 or not chains[-1].passes_through(seal):
                    raise Unsound("the seal is not for the event before it")
                hashes.clear()
        except Unsound as error:
            raise UnreadableFile(f"entry {number}: {error}; `fairtable verify` says more") from None
    if hashes or not chains:
        raise UnreadableFile("it does not end with a seal")
    return chains
