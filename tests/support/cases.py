"""Disputes for tests."""

from tests.support.tournaments import reaches


async def ruled(arbiter, claimant, match, kind, **details):
    """Raises a case and rules on it, having looked at the consequences."""
    case = (await claimant.cases.open(match, "result", "That is not what happened."))["id"]
    foreseen = await arbiter.cases.consequences(case, kind, details.get("places"))
    return await arbiter.cases.rule(case, kind, "So the evidence shows.", foreseen=foreseen["token"], **details)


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
    foreseen = await judge.cases.consequences(case["id"], kind, details.get("places"))
    return await judge.cases.rule(case["id"], kind, "So it is on appeal.", foreseen=foreseen["token"], **details)
