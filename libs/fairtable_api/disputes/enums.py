"""The enums of review.proto, by the words that HTTP and the stored events use: `add_time` for RULING_KIND_ADD_TIME."""

from fairtable_proto.v1 import review_pb2 as pb

GROUNDS = {name.removeprefix("GROUND_").lower(): value for name, value in pb.Ground.items() if value}
RULING_KINDS = {name.removeprefix("RULING_KIND_").lower(): value for name, value in pb.RulingKind.items() if value}
BRANCH_CHOICES = {"": pb.BRANCH_CHOICE_UNSPECIFIED, "replay": pb.BRANCH_CHOICE_REPLAY, "stand": pb.BRANCH_CHOICE_STAND}
