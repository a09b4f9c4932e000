from fairtable_api.accounts import PastMatch
from fairtable_api.common import from_message
from fairtable_proto.v1 import accounts_pb2 as pb


def test_what_a_message_leaves_empty_is_null_only_where_the_model_allows_it():
    answer = from_message(PastMatch, pb.PastMatch(game="boop"), id="m")
    assert (answer.id, answer.game, answer.players, answer.private) == ("m", "boop", [], False)
    assert (answer.places, answer.rating_change) == (None, None)


def test_an_optional_field_that_is_set_to_zero_is_kept():
    answer = from_message(PastMatch, pb.PastMatch(places=[1, 1], rating_change=0), id="m")
    assert (answer.places, answer.rating_change) == ([1, 1], 0)
