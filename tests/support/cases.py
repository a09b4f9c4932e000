"""Disputes for tests."""

from fairtable_client import Problem
from tests.support.tournaments import reaches


async def ruled(arbiter, claimant, match, kind, **details):
    """Raises a case and rules on it, having looked at the consequences."""
    case = (await claimant.cases.open(match, "result", "That is not what happened."))["id"]
    return await _look_and_rule(arbiter, case, kind, "So the evidence shows.", details)


async def wait_for_rulings(tournament, count=1):
    """Waits until the tournament has heard of this many rulings."""
    tag = ""
    while sum(logged["type"] == "ruled" for logged in await tournament.minutes()) < count:
        tag = (await reaches(tournament, lambda state, tag=tag: state.tag != tag)).tag


def won_by(frame, player):
    return [1 if seated.id == player.id else 2 for seated in frame.players]


async def appealed(judge, appellant, case, kind, **details):
    """Appeals against the case's ruling, and rules on the appeal."""
    await appellant.cases.appeal(case["id"], "Look again.")
    return await _look_and_rule(judge, case["id"], kind, "So it is on appeal.", details)


async def _look_and_rule(judge, case, kind, why, details):
    """If the tournament moves on between the look and the ruling, the judge looks again."""
    refused = None
    while True:
        token = (await judge.cases.consequences(case, kind, details.get("places")))["token"]
        try:
            return await judge.cases.rule(case, kind, why, foreseen=token, **details)
        except Problem as problem:
            if problem.reason != "consequences_unseen" or token == refused:
                raise
            refused = token
