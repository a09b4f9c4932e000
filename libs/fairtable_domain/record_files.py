"""A match record that may be a stranger's file."""

import io

from fairtable_record import UnreadableFile, Verdict, verify
from fairtable_record.proof import split_proof
from fairtable_record.reading import stream_lines
from fairtable_runtime.rpc import ApiError
from fairtable_tournament_log.bundle import is_header


def verdict_of(record: bytes) -> Verdict:
    """Tells files apart as `fairtable verify` does, so that the two never disagree."""
    try:
        if is_header(split_proof(stream_lines(io.BytesIO(record)))[1]):
            detail = "this is a tournament record; check it with `fairtable verify`"
            raise ApiError("bad_record", detail, "tournament_record")
        return verify(record)
    except UnreadableFile as error:
        raise ApiError("bad_record", f"this is not a match record: {error}") from None
