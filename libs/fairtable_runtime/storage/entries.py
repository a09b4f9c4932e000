"""An event as the bytes in its row, in either of the two forms that a store may hold."""

from functools import cache
from importlib.resources import files

from zstandard import ZstdCompressionDict, ZstdCompressor, ZstdDecompressor

from fairtable_proto.v1.facts_pb2 import Fact, StoredEntry
from fairtable_runtime.storage.recorder import FORMAT, check_format

DICTIONARY = "matches.zdict"
"""What events and frames have in common, from tools/train_dictionary.py. Stored rows need it, so it never changes."""
SMALLEST_COMPRESSED = 200


def packed(body: bytes, fact: Fact | None, compressed: bool) -> bytes:
    """Only on the event loop's thread, as there is one compressor."""
    state = StoredEntry(body=body, fact=fact, format=FORMAT).SerializeToString()
    if not compressed or len(state) < SMALLEST_COMPRESSED:
        return state
    return StoredEntry(compressed=_compressor().compress(state), format=FORMAT).SerializeToString()


def unpacked(state: bytes) -> StoredEntry:
    stored = StoredEntry.FromString(state)
    check_format(stored.format, "an event in the store")
    if stored.compressed:
        return StoredEntry.FromString(ZstdDecompressor(_dictionary()).decompress(stored.compressed))
    return stored


@cache
def _dictionary() -> ZstdCompressionDict:
    return ZstdCompressionDict(files(__package__).joinpath(DICTIONARY).read_bytes())


@cache
def _compressor() -> ZstdCompressor:
    return ZstdCompressor(dict_data=_dictionary(), write_dict_id=False)
