"""The enums of review.proto, by the words that HTTP and the stored events use."""

from fairtable_proto.v1 import review_pb2 as pb

GROUNDS = {
    "clock": pb.GROUND_CLOCK,
    "deck": pb.GROUND_DECK,
    "result": pb.GROUND_RESULT,
    "conduct": pb.GROUND_CONDUCT,
    "other": pb.GROUND_OTHER,
}
RULING_KINDS = {
    "dismiss": pb.RULING_KIND_DISMISS,
    "resume": pb.RULING_KIND_RESUME,
    "add_time": pb.RULING_KIND_ADD_TIME,
    "result": pb.RULING_KIND_RESULT,
    "annul": pb.RULING_KIND_ANNUL,
    "replay": pb.RULING_KIND_REPLAY,
}
BRANCH_CHOICES = {"": pb.BRANCH_CHOICE_UNSPECIFIED, "replay": pb.BRANCH_CHOICE_REPLAY, "stand": pb.BRANCH_CHOICE_STAND}
