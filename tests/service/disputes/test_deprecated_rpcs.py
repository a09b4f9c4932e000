"""The deprecated RPCs give what the typed ones give."""

import json
from typing import get_args

import pytest
from grpc import StatusCode, aio

from fairtable_api.disputes import enums, requests
from fairtable_proto.v1 import review_pb2 as pb
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.review_pb2_grpc import ReviewServiceStub
from tests.support.cases import won_by
from tests.support.rpc import call_service
from tests.support.tournaments import beat, new_tournament, sit_together

DIFFER_BY_RUN = {"id", "match", "tournament", "at", "raised_at", "lapses_at", "token"}


def player(client):
    return Player(id=client.id, name="Someone")


class Typed:
    def __init__(self, platform):
        self.platform = platform

    async def call(self, method, **fields):
        request = getattr(pb, f"{method}Request")(**fields)
        ((_, answer),) = (await call_service(self.platform, "review", ReviewServiceStub, method, request)).ListFields()
        return json.loads(answer)

    def open(self, ground, **fields):
        return self.call("OpenCase", ground=f"GROUND_{ground.upper()}", **fields)

    def say(self, case, by, text, key):
        return self.call("AddStatement", case=case, author=by, text=text, key=key)

    def take(self, case, by):
        return self.call("TakeCase", case=case, arbiter=by)

    def appeal(self, case, by, text, key):
        return self.call("AppealCase", case=case, appellant=by, text=text, key=key)

    def preview(self, case, by, **proposed):
        return self.call("PreviewRuling", case=case, arbiter=by.id, ruling=self.proposed(**proposed))

    def rule(self, case, by, why, token="", seats=(), ms=0, **proposed):
        fields = {"why": why, "seats": seats, "ms": ms, "consequences_token": token}
        return self.call("RuleOnCase", case=case, arbiter=by, ruling=self.proposed(**proposed), **fields)

    def proposed(self, kind, places=(), branch="unspecified"):
        return {"kind": f"RULING_KIND_{kind.upper()}", "places": places, "branch": f"BRANCH_CHOICE_{branch.upper()}"}


class Deprecated(Typed):
    def open(self, ground, **fields):
        return self.call("RaiseCase", ground=ground, **fields)

    def say(self, case, by, text, key):
        return self.call("AdvanceCase", case=case, caller=by, say=text, key=key)

    def take(self, case, by):
        return self.call("AdvanceCase", case=case, caller=by, take=True)

    def appeal(self, case, by, text, key):
        return self.call("AdvanceCase", case=case, caller=by, appeal=text, key=key)

    def preview(self, case, by, **ruling):
        return self.call("GetConsequences", case=case, arbiter=by.id, ruling=Ruling(**ruling))

    def rule(self, case, by, why, token="", **ruling):
        return self.call("AdvanceCase", case=case, caller=by, rule=Ruling(why=why, **ruling), foreseen=token)


def comparable(answer):
    if isinstance(answer, dict):
        return {name: comparable(value) for name, value in answer.items() if name not in DIFFER_BY_RUN}
    return [*map(comparable, answer)] if isinstance(answer, list) else answer


async def refused(call):
    with pytest.raises(aio.AioRpcError) as error:
        await call
    return error.value.code()


async def run_disputes(people, rpc):
    """Every answer, from time added in a semi-final to its result overturned on appeal."""
    tournament, (first, second, third, fourth) = await new_tournament(people, 4, format="knockout")
    await tournament.start()
    match, claimant, arbiter = await sit_together([first, fourth]), player(fourth), player(tournament.director)
    complaint = {"match": match, "claimant": claimant, "seq": 2, "text": "It jumped.", "receipts": [b"{}"], "key": "a"}
    answers = [await rpc.open("clock", stop_clocks=True, **complaint)]
    case = answers[0]["id"]
    answers += [await rpc.say(case, claimant, "Twice.", "b") for _ in range(2)]
    answers.append(await rpc.take(case, arbiter))
    answers.append(await refused(rpc.rule(case, arbiter, "No kind.", kind="unspecified")))
    answers.append(await rpc.rule(case, arbiter, "It did.", kind="add_time", seats=[1], ms=1500))
    answers += [await rpc.appeal(case, claimant, "Too little.", "c") for _ in range(2)]

    await beat(first, fourth)
    await beat(second, third)
    await sit_together([first, second])
    case = (await rpc.open("result", match=match, claimant=player(first), text="I lost that."))["id"]
    result = {"kind": "result", "places": won_by(await first.match(match), fourth)}
    answers.append(consequences := await rpc.preview(case, arbiter, **result))
    answers.append(await refused(rpc.rule(case, arbiter, "They did.", consequences["token"], **result)))
    answers.append(await rpc.rule(case, arbiter, "They did.", consequences["token"], branch="stand", **result))
    return comparable(answers)


async def test_the_deprecated_rpcs_answer_as_the_typed_ones_do(platform, people):
    typed = await run_disputes(people, Typed(platform))
    assert await run_disputes(people, Deprecated(platform)) == typed
    *_, no_kind, _, _, appealed, consequences, no_branch, overturned = typed
    assert [step["type"] for step in appealed["steps"]] == ["raised", "stopped", "said", "taken", "ruled", "appealed"]
    assert (appealed["ground"], appealed["steps"][4]["seconds"], len(consequences["dependents"])) == ("clock", 1.5, 1)
    assert (no_kind, no_branch) == (StatusCode.INVALID_ARGUMENT, StatusCode.FAILED_PRECONDITION)
    assert overturned["steps"][-1]["branch"] == "stand"


async def test_only_the_deprecated_rpc_takes_a_case_with_no_ground(platform, people):
    match, (claimant, _) = await people.table()
    complaint = {"match": match, "claimant": player(claimant), "text": "Hm."}
    assert await refused(Typed(platform).open("unspecified", **complaint)) == StatusCode.INVALID_ARGUMENT
    assert (await Deprecated(platform).open("", **complaint))["ground"] == "other"


def test_each_word_of_http_has_the_enum_value_of_its_name():
    for words, values, enum, prefix in [
        (requests.Ground, enums.GROUNDS, pb.Ground, "GROUND"),
        (requests.RulingKind, enums.RULING_KINDS, pb.RulingKind, "RULING_KIND"),
        (requests.Branch, enums.BRANCH_CHOICES, pb.BranchChoice, "BRANCH_CHOICE"),
    ]:
        named = {word: enum.Name(values[word]) for word in get_args(words)}
        assert named == {name.removeprefix(f"{prefix}_").lower(): name for name in enum.keys()[1:]}
