"""Records and receipts on disk. A file that cannot be read ends the command with status 2."""

import argparse
import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_record import Event, Receipt, UnreadableFile, Verdict, read_receipts, verify
from fairtable_record.keys import Succession, read_successions
from fairtable_record.reading import LARGEST_FILE, read_file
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
    parser.add_argument("--key", type=_key, metavar="HEX", help="the host's public key, from a source that you trust")


def _key(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", key := text.strip().lower()):
        raise argparse.ArgumentTypeError("a key is 64 hex digits; the server gives its own at /api/v1/key")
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


def receipts_and_events_in(file: Path) -> tuple[list[Receipt], dict[str, Event]]:
    with reading(file, "receipts"):
        return read_receipts(content := read_file(file)), receipted_events(content)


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
