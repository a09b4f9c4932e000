"""A record as frames, as a rule with every hand shown. The record may be a stranger's."""

import gzip
import io
from collections.abc import Mapping

import orjson

from fairtable_domain.frames import frame, open_frame
from fairtable_domain.present_names import with_present_names
from fairtable_domain.record_files import verdict_of
from fairtable_runtime.rpc import ApiError

MAX_REPLAY_BYTES = 32 * 1024 * 1024
"""Every frame repeats the names, so a small file with huge ones could fill the memory."""


def gzipped_replay(record: bytes, names: Mapping[str, str], hide_hands: bool = False) -> bytes:
    """The answer's JSON, in gzip."""
    verdict = verdict_of(record)
    summary = {
        "sound": verdict.sound,
        "cannot_check": verdict.cannot_check,
        "fault": verdict.fault and {"seq": verdict.fault.seq, "why": verdict.fault.why},
        "key": verdict.seal and verdict.seal.key,
    }
    compressed = io.BytesIO()
    with gzip.GzipFile(fileobj=compressed, mode="wb", compresslevel=4, mtime=0) as answer:
        answer.write(orjson.dumps(summary)[:-1] + b',"frames":[')
        for number, match in enumerate(verdict.history):
            shown = frame(match, None) if hide_hands else open_frame(match)
            answer.write(b"," * (number > 0) + with_present_names(shown, lambda id, _: names.get(id)))
            if answer.tell() > MAX_REPLAY_BYTES:
                detail = f"its frames come to more than {MAX_REPLAY_BYTES >> 20} MiB; use `fairtable replay`"
                raise ApiError("bad_record", detail, "large_record")
        answer.write(b"]}")
    return compressed.getvalue()
