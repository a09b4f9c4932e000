"""The OpenAPI document, from which the types of the page and the client are made."""

import dataclasses
import re

import pytest

from fairtable_api.common import Clock
from fairtable_api.errors import Problem
from fairtable_client import ratings, shapes, tournaments
from fairtable_gateway.app import build_routes
from fairtable_gateway.http.errors import problem
from fairtable_proto.v1 import common_pb2
from fairtable_runtime.rpc.errors import ApiError


@pytest.fixture(scope="module")
def schemas():
    return build_routes().openapi()["components"]["schemas"]


def test_every_schema_has_a_plain_name_of_its_own(schemas):
    # Of two models with one name, pydantic publishes each under its module path, or with `-Input` and `-Output`.
    assert [name for name in schemas if not re.fullmatch("([A-Z][a-z]+)+", name)] == []


@pytest.mark.parametrize(
    ("shape", "name"),
    [
        (shapes.Account, "Me"),
        (shapes.Profile, "Profile"),
        (shapes.PastMatch, "PastMatch"),
        (shapes.Table, "ListedTable"),
        (shapes.Frame, "Frame"),
        (shapes.Replay, "Replay"),
        (shapes.Ticket, "Ticket"),
        (ratings.Rating, "GameRating"),
        (ratings.Leader, "Leader"),
        # It is a `Tournament`, and the one field that only an import sends.
        (tournaments.Tournament, "ImportedRoster"),
    ],
)
def test_a_dataclass_of_the_client_reads_only_fields_that_are_always_sent(schemas, shape, name):
    fields = {field.name for field in dataclasses.fields(shape)}
    # A frame has these only when they apply, and the client's fields have defaults.
    assert fields - ({"closed", "removal", "unplayed", "signers", "layout"} if name == "Frame" else set()) <= set(
        schemas[name]["required"]
    )
    assert fields <= schemas[name]["properties"].keys()


@pytest.mark.parametrize(
    ("milliseconds", "written"),
    [
        ({"initial_ms": 300_000}, '{"initial":300,"increment":0}'),
        ({"initial_ms": 1500, "increment_ms": 3000}, '{"initial":1.5,"increment":3}'),
        ({"per_move_ms": 30_000}, '{"per_move":30}'),
    ],
)
def test_a_clock_has_only_its_own_fields_and_whole_numbers_stay_whole(milliseconds, written):
    assert Clock.from_message(common_pb2.Clock(**milliseconds)).model_dump_json() == written


def test_a_problem_has_params_only_with_a_reason():
    assert set(problem(ApiError("forbidden", "no"))) == set(Problem.model_fields) - {"reason", "params"}
    assert problem(ApiError("forbidden", "no", "scope")).items() >= {"reason": "scope", "params": {}}.items()
