"""Which ruling fits which match. The engine that writes one and the review service that previews it refuse alike."""

from fairtable_proto.v1.common_pb2 import Ruling
from fairtable_record.rulings import DECISIVE
from fairtable_runtime.rpc import ApiError

KINDS = ("dismiss", "resume", "add_time", *DECISIVE)
CORRECTION = "board/"
"""How the id of a ruling begins that was made from the pairing row, with no case."""
# The reasons that a record gives for an annulment which follows from a decision about another match.
# The page knows these two by their words, and translates them.
BRANCH_CORRECTED = "An earlier result in the bracket was corrected."
REPLAY_WITHDRAWN = "A later ruling on the first game withdrew this replay."
# The page knows these by their words too.
NEVER_MOVED = "A player sat down and never moved, so the table was opened again."
LEFT_IDLE = "Nobody moved for 30 days."
GAME_FAILED = "The code of this game failed, so the match could not go on."


def check_ruling(ruling: Ruling, seats: int, full: bool, over: bool, timed: bool) -> None:
    kind, places = ruling.kind, sorted(ruling.places)
    if kind not in KINDS:
        raise ApiError("invalid", f"`kind`: it is one of {', '.join(KINDS)}")
    if kind in ("resume", "add_time") and (over or not full):
        raise ApiError(
            "not_now", "the match is not being played; dismiss the case, or rule on the result", "not_playing"
        )
    if kind == "add_time" and not timed:
        raise ApiError("not_now", "this match has no clock", "no_clock")
    if kind == "add_time" and not (ruling.ms and ruling.seats and max(ruling.seats) < seats):
        raise ApiError("invalid", f"added time needs `seconds`, and `seats` from 0 to {seats - 1}")
    if kind == "result" and not full:
        raise ApiError("not_now", "this match was never played; annul it, or order a replay", "never_played")
    if kind == "result" and (len(places) != seats or any(place != places.index(place) + 1 for place in places)):
        raise ApiError("invalid", "`places`: one for each seat, counted as in 1, 2, 3 or 1, 1, 3")
