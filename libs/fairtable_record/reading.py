"""Reads JSON Lines as people save them, and refuses quickly what is too large or too deep."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from fairtable_record.errors import UnreadableFile, quoted

LARGEST_FILE = 32 * 1024 * 1024
LARGEST_DOCUMENT = 1024 * 1024
LONGEST_LINE = 64 * 1024
MAX_DEPTH = 16
_CHUNK = 64 * 1024
# Files that were joined have a byte-order mark at each seam; DOS ends a file with Ctrl-Z.
_PADDING = " \t\ufeff\x1a"

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Not str.splitlines: a player's name may hold U+2028.
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UnreadableFile(error.strerror or "it cannot be opened") from None


def json_lines(content: bytes) -> list[dict[str, Any]]:
    if len(content) > LARGEST_FILE:
        raise _too_large(LARGEST_FILE)
    return list(stream_lines(io.BytesIO(content)))


def stream_lines(file: IO[bytes], largest: int = LARGEST_FILE, longest: int = LONGEST_LINE) -> Iterator[dict[str, Any]]:
    """Holds one line at a time, so a fault in the file is raised only when it is reached."""
    empty = True
    for number, written in enumerate(_lines(_text(file, largest), longest), 1):
        if line := written.strip(_PADDING):
            try:
                value = _json_object(line, longest)
            except ValueError as error:
                raise UnreadableFile(f"line {number}: {error}") from None
            empty = False
            yield value
    if empty:
        raise UnreadableFile("it is empty")


def json_document(content: bytes) -> dict[str, Any]:
    """One object, however it is laid out."""
    text = "".join(_text(io.BytesIO(content), LARGEST_DOCUMENT)).strip(_PADDING)
    if nests_deeper(text, MAX_DEPTH):
        raise UnreadableFile(f"it nests deeper than {MAX_DEPTH} levels")
    try:
        value = _DECODER.decode(text)
    except ValueError as error:
        raise UnreadableFile(f"it is not JSON: {error}") from None
    if not isinstance(value, dict):
        raise UnreadableFile("it is not a JSON object")
    return value


def _too_large(largest: int) -> UnreadableFile:
    return UnreadableFile(f"it is larger than {largest >> 20} MiB")


def _text(file: IO[bytes], largest: int) -> Iterator[str]:
    try:
        chunk, size = file.read(_CHUNK), 0
        encoding = next((name for mark, name in _BYTE_ORDER_MARKS if chunk.startswith(mark)), "utf-8")
        decoder = codecs.getincrementaldecoder(encoding)()
        while chunk:
            if (size := size + len(chunk)) > largest:
                raise _too_large(largest)
            yield decoder.decode(chunk)
            chunk = file.read(_CHUNK)
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        place = size - len(error.object) + error.start
        raise UnreadableFile(f"byte {place} is not {encoding.upper()}; save it as UTF-8") from None
    except OSError as error:
        raise UnreadableFile(error.strerror or "it cannot be read") from None


def _lines(pieces: Iterator[str], longest: int) -> Iterator[str]:
    rest = ""
    for piece in pieces:
        # Returns at the end of a piece may belong to a line feed in the next.
        text = rest + piece
        whole = text.rstrip("\r")
        *lines, rest = _LINE_END.split(whole) if "\r" in whole else whole.split("\n")
        yield from lines
        rest = rest.lstrip(_PADDING)
        if len(rest.rstrip(_PADDING)) > longest:
            break
        rest = rest[: longest + 1] + text[len(whole) :][:2]
    yield rest.rstrip("\r")


def nests_deeper(text: str, limit: int) -> bool:
    """Looks at JSON before a parser does, which would recurse."""
    if text.count("[") + text.count("{") <= limit:
        return False
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in "[{") - (token in "]}")
        if depth > limit:
            return True
    return False


def _json_object(line: str, longest: int) -> dict[str, Any]:
    if len(line) > longest:
        raise ValueError(f"it is longer than {longest} characters")
    if nests_deeper(line, MAX_DEPTH):
        raise ValueError(f"it nests deeper than {MAX_DEPTH} levels")
    if line.startswith(("`", "#", "//")):
        raise ValueError("a comment or a code fence is not JSON; delete the line")
    if line.startswith("["):
        raise ValueError("a JSON array begins here; write one object a line, with no brackets or commas between")
    try:
        value = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON at column {error.colno}; each line must be one whole object") from None
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Readers differ on which of two equal keys counts, so a forger could show each a different line.
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the key {quoted(name)} stands twice")
        fields[name] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
