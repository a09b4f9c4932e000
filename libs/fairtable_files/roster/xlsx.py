"""Reads the sheets of an xlsx file. openpyxl parses with defusedxml whenever that is installed."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from fairtable_files.csv_export import as_typed
from fairtable_files.encoding import tidy
from fairtable_files.roster.problems import MAX_COLUMNS, MAX_MIB, MAX_ROWS, Line, UnreadableRoster

_MAX_UNPACKED = 10 * 2**20
_MAX_PARTS = 1000
_MAX_SHEETS = 30
_MAX_SCANNED = 25 * MAX_ROWS
"""Rows in all sheets, the empty among them."""
_OTHER_ARCHIVES = {"content.xml": "ods", "word/document.xml": "docx", "Index/Document.iwa": "numbers"}


def read_workbook(content: bytes) -> dict[str, list[Line]]:
    """The visible sheets by title, beginning with the one that was open."""
    try:
        _check_archive(content)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _read_sheets(content)
    except UnreadableRoster:
        raise
    except Exception as error:
        # On a damaged file, openpyxl lets out whatever zipfile, zlib, the XML parser or its own code raised.
        raise UnreadableRoster("unreadable") from error


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
    names = {part.filename for part in parts}
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in names):
        known = (kind for name, kind in _OTHER_ARCHIVES.items() if name in names)
        raise UnreadableRoster("unsupported_format", format=next(known, "zip"))
    if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > _MAX_UNPACKED:
        raise UnreadableRoster("too_large", limit=MAX_MIB)
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise UnreadableRoster("unreadable")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for part in parts:
            # A part may lie about its size. Read with a limit, it unpacks no further and fails its checksum.
            with archive.open(part) as unpacked:
                unpacked.read(part.file_size + 1)


def _read_sheets(content: bytes) -> dict[str, list[Line]]:
    from openpyxl.reader.excel import ExcelReader, load_workbook

    # Any number of sheets may point at one large part, so they are counted before any is opened.
    index = ExcelReader(io.BytesIO(content), read_only=True, keep_links=False)
    index.read_manifest()
    index.read_workbook()
    if len(index.parser.sheets) > _MAX_SHEETS:
        raise UnreadableRoster("too_large", limit=MAX_MIB)
    values, formulas = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=computed, keep_links=False)
        for computed in (True, False)
    )
    sheets: dict[str, list[Line]] = {}
    scanned = 0
    for sheet in sorted(values.worksheets, key=lambda sheet: sheet is not values.active):
        if sheet.sheet_state != "visible":
            continue
        lines = sheets[sheet.title] = []
        for number, (row, sources) in enumerate(zip(_rows(sheet), _rows(formulas[sheet.title]), strict=True), 1):
            scanned += 1
            if scanned > _MAX_SCANNED:
                raise UnreadableRoster("too_large", limit=MAX_MIB)
            if any(source.value is not None for source in sources) and any(cells := tuple(map(_text, row, sources))):
                lines.append(Line(number, cells))
    return {title: lines for title, lines in sheets.items() if lines}


def _rows(sheet: Any) -> Iterator[Any]:
    # Some programs state a sheet's size wrongly, and rows beyond it would be lost.
    sheet.reset_dimensions()
    yield from sheet.iter_rows(max_col=MAX_COLUMNS)


def _text(cell: Any, source: Any) -> str:
    # A formula that was never computed shows as it was typed, not as an empty cell.
    value = source.value if cell.value is None and cell.data_type == "n" else cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else as_typed(tidy(str(value)))
