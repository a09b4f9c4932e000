"""Records and receipts on disk. A file that cannot be read ends the command with status 2."""

import argparse
import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_record import Proof, Receipt, UnreadableFile, Verdict, read_receipts, verify
from fairtable_record.fingerprints import DIGITS
from fairtable_record.keys import Succession, read_successions
from fairtable_record.proof import split_proof
from fairtable_record.reading import LARGEST_FILE, read_file, stream_lines
from fairtable_record.restore_gaps import receipted_events
from fairtable_tournament_log.bundle.format import LARGEST_BUNDLE

UNREADABLE = 2


class RewindableFile(io.BufferedReader):
    """Keeps what has been read until it is known what the file is: a pipe cannot be wound back."""

    def __init__(self, file: Path) -> None:
        super().__init__(io.FileIO(file))
        self._seen: bytearray | None = bytearray()

    def read(self, size: int | None = -1, /) -> bytes:
        piece = super().read(size)
        if self._seen is not None:
            self._seen += piece
            if len(self._seen) > LARGEST_FILE:
                raise UnreadableFile(f"it is larger than {LARGEST_FILE >> 20} MiB")
        return piece

    def forget(self) -> None:
        self._seen = None

    def from_the_start(self) -> bytes:
        self.read(LARGEST_FILE + 1)
        return bytes(self._seen or b"")


def add_key_argument(parser: argparse.ArgumentParser) -> None:
    about = "the host's public key or its fingerprint, from a source that you trust"
    parser.add_argument("--key", type=key_or_fingerprint, metavar="HEX", help=about)


def key_or_fingerprint(text: str) -> str:
    if not re.fullmatch(f"[0-9a-f]{{64}}|[0-9a-f]{{{DIGITS}}}", key := "".join(text.split()).lower()):
        raise argparse.ArgumentTypeError(
            f"a key is 64 hex digits, and a fingerprint is {DIGITS}, in quotes if it has spaces;"
            " the server gives its own key at /api/v1/key"
        )
    return key


def opened(file: Path) -> RewindableFile:
    try:
        source = RewindableFile(file)
    except OSError as error:
        raise UnreadableFile(error.strerror or "it cannot be opened") from None
    if os.fstat(source.fileno()).st_size > LARGEST_BUNDLE:
        source.close()
        raise UnreadableFile(f"it is larger than {LARGEST_BUNDLE >> 30} GiB")
    return source


def judge(file: Path, key: str | None = None, receipts: Sequence[Receipt] = ()) -> Verdict:
    with reading(file, "a record"):
        return verify(read_file(file), key, receipts)


def receipts_in(file: Path) -> list[Receipt]:
    with reading(file, "receipts"):
        return read_receipts(read_file(file))


def kept_in(file: Path) -> Proof:
    """A file of receipts, or what stands before the record in a proof file."""
    with reading(file, "receipts"), opened(file) as source:
        if head := split_proof(stream_lines(source))[0]:
            return Proof.read(head)
        content = source.from_the_start()
        return Proof(receipts=tuple(read_receipts(content)), events=receipted_events(content))


def successions_in(file: Path) -> list[Succession]:
    with reading(file, "key successions"):
        return read_successions(read_file(file))


def save(record: bytes, file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(record)
    except OSError as error:
        raise Failure(f"cannot save the record as {file}: {error.strerror}") from None


@contextmanager
def reading(file: Path, what: str) -> Iterator[None]:
    try:
        yield
    except UnreadableFile as error:
        raise Failure(f"cannot read {file} as {what}: {error}", UNREADABLE) from None
