"""A case as one reader may see it."""

from typing import get_args

from fairtable_api.common import Player
from fairtable_api.disputes import responses
from fairtable_api.disputes.requests import Ground
from fairtable_api.matches import Status
from fairtable_review.disputes.case import Case, Json
from fairtable_review.disputes.permissions import CasePermissions


def summary(case: Case, reader: str) -> responses.ListedCase:
    complaint = case.complaint
    return responses.ListedCase(
        id=case.id,
        match=case.match,
        game=complaint["game"],
        tournament=complaint["tournament"],
        round=complaint["round"],
        players=case.players,
        claimant=complaint["by"],
        seq=complaint["seq"],
        # `RaiseCase` used to store whatever word it was given.
        ground=complaint["ground"] if complaint["ground"] in get_args(Ground) else "other",
        status=case.status,
        raised_at=complaint["at"],
        clocks_stopped=case.clocks_stopped,
        arbiter=Player(**case.arbiter) if case.arbiter else None,
        unread=case.news_for(reader) is not None,
    )


async def detail(
    case: Case, permissions: CasePermissions, match_status: Status, lapses_at: int | None
) -> responses.Case:
    party = permissions.reader in case.parties
    # A player's words may tell of their hand, so their rivals read them only afterwards.
    rivals = set[str]()
    if party and match_status in ("playing", "paused"):
        rivals = case.past_and_present_parties - case.holders_of_same_seat(permissions.reader)
    return responses.Case(
        **dict(summary(case, permissions.reader)),
        steps=[_step(step, rivals) for step in case.shown_steps],
        match_status=match_status,
        lapses_at=lapses_at,
        not_stopped=case.complaint["not_stopped"],
        may_rule=await permissions.may_rule(case),
        nobody_to_hear=case.waiting and not await permissions.hearers(case),
        may_appeal=party and case.status == "ruled",
        may_withdraw=case.may_be_withdrawn_by(permissions.reader),
        may_speak=case.waiting,
        signer=case.signer,
        resets=[responses.PasswordReset(**reset) for reset in case.resets if reset["player"] == permissions.reader],
    )


def _step(step: Json, rivals: set[str]) -> responses.CaseStep:
    fields = {name: step.get(name) for name in responses.CaseStep.model_fields}
    if step["by"] and step["by"]["id"] in rivals:
        fields["text"] = None
    return responses.CaseStep.model_validate(fields)
