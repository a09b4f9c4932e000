"""A player whom an admin's reset has locked out has no token. A key that played before the reset speaks for them."""

from dataclasses import asdict
from typing import NamedTuple

from fairtable_api.disputes.responses import Lockout, LockoutCase, PasswordReset
from fairtable_api.matches import SignerRun
from fairtable_proto.v1.common_pb2 import Player
from fairtable_proto.v1.review_pb2 import GetLockoutRequest, OpenCaseRequest, OpenLockoutCaseRequest
from fairtable_record import PlayerSigning, signing_of
from fairtable_record.lockout_texts import case_text, lockout_text
from fairtable_record.signing import holds
from fairtable_review.disputes.engine_client import EngineClient
from fairtable_review.disputes.open_case import CaseOpener
from fairtable_review.disputes.password_resets import PasswordResets, events_in
from fairtable_review.disputes.permissions import PermissionsOf
from fairtable_review.disputes.repository import CaseRepository
from fairtable_runtime.rpc import ApiError

KEYS_THAT_SPEAK = 3
"""A player's first in the match. Each has cases of its own, and a key can be changed at every move."""


class _LockedOut(NamedTuple):
    signing: PlayerSigning
    resets: list[PasswordReset]


class Lockouts:
    def __init__(
        self,
        cases: CaseRepository,
        engines: EngineClient,
        opener: CaseOpener,
        resets: PasswordResets,
        permissions_of: PermissionsOf,
    ) -> None:
        self._cases, self._engines, self._opener = cases, engines, opener
        self._resets, self._permissions_of = resets, permissions_of

    async def get(self, request: GetLockoutRequest) -> Lockout:
        _check_signature(lockout_text(request.match), request.signer, request.signature)
        locked_out = await self._find(request.match, request.signer)
        return await self._view(request.match, request.signer, locked_out)

    async def open_case(self, request: OpenLockoutCaseRequest) -> Lockout:
        complaint, signer = OpenCaseRequest(has_account=True), request.signer
        complaint.MergeFrom(request.complaint)
        _check_signature(case_text(complaint.match, complaint.key, complaint.text), signer, request.signature)
        locked_out = await self._find(complaint.match, signer)
        complaint.claimant.CopyFrom(Player(id=locked_out.signing.player, name=locked_out.signing.name))
        await self._opener.open(complaint, "impersonation", self._permissions_of(complaint.claimant.id), signer)
        return await self._view(complaint.match, signer, locked_out)

    async def _find(self, match: str, signer: str) -> _LockedOut:
        # Anybody can make a key and a long match, but not a reset. Without one, the record is not read.
        players = (await self._engines.inspect(match)).table.players
        if not any([await self._resets.has_any(player.id) for player in players if player.id]):
            raise _not_locked_out()
        inspection = await self._engines.inspect(match, thorough=True)
        events = events_in(inspection)
        for signing in signing_of(events):
            if signer in signing.keys[:KEYS_THAT_SPEAK] and players[signing.seat].id == signing.player:
                first_use = next(events[run.seq - 1].at for run in signing.runs if run.signer == signer)
                resets = await self._resets.around(events, signing.player)
                if any(reset.at >= first_use for reset in resets):
                    return _LockedOut(signing, resets)
        raise _not_locked_out()

    async def _view(self, match: str, signer: str, locked_out: _LockedOut) -> Lockout:
        """It holds nobody's words: a reset may as well have locked out a thief."""
        case = next((case for case in await self._cases.listed_under(match) if case.signer == signer), None)
        permissions = self._permissions_of(locked_out.signing.player)
        unheard = case is not None and case.waiting and not await permissions.hearers(case)
        return Lockout(
            resets=locked_out.resets,
            signers=[SignerRun(**asdict(run)) for run in locked_out.signing.runs],
            case=LockoutCase(id=case.id, status=case.status, nobody_to_hear=unheard) if case else None,
        )


def _not_locked_out() -> ApiError:
    detail = "that key did not play in this match before an admin reset its player's password; sign in instead"
    return ApiError("forbidden", detail, "not_locked_out")


def _check_signature(text: str, signer: str, signature: str) -> None:
    if not holds(text, signer, signature):
        raise ApiError("bad_signature", "`signature` is not by `signer`, or is of another text")
