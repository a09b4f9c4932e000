"""Who may see a case, and who may rule on it. It is asked afresh each time, so a dismissal counts at once."""

from collections.abc import Callable, Sequence

from grpc import aio

from fairtable_domain.errors import result_appealed
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest, Grant, ListRolesRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.tournaments_pb2 import GetPanelRequest, GetPanelResponse
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_review.disputes.appeals import appeals_in
from fairtable_review.disputes.case import Case
from fairtable_review.disputes.repository import CaseRepository, no_such_case
from fairtable_runtime.rpc import ApiError, call


def check_waiting(case: Case) -> None:
    if not case.waiting:
        raise ApiError("not_now", "this case has been ruled on", "case_decided")


class CasePermissions:
    """What one reader may do, for the length of one request."""

    def __init__(self, cases: CaseRepository, accounts: aio.Channel, tournaments: aio.Channel, reader: str) -> None:
        self._accounts, self._tournaments = AccountsServiceStub(accounts), TournamentsServiceStub(tournaments)
        self._cases, self.reader = cases, reader
        self._panels: dict[str, GetPanelResponse] = {}
        self._grants: Sequence[Grant] | None = None
        self._able = {reader: True}

    async def panel(self, tournament: str) -> GetPanelResponse:
        if tournament not in self._panels:
            self._panels[tournament] = await call(self._tournaments.GetPanel, GetPanelRequest(tournament=tournament))
        return self._panels[tournament]

    async def may_rule(self, case: Case) -> bool:
        return case.waiting and await self._has_authority(case)

    async def is_official(self, case: Case) -> bool:
        if self.reader in case.parties:
            return False
        if self.reader in await self._staff(case):
            return True
        took_part = any(step["by"] and step["by"]["id"] == self.reader for step in case.steps)
        return (took_part and self.reader in await self._admins(case)) or await self._has_authority(case)

    async def may_see(self, case: Case) -> bool:
        return self.reader in case.parties or await self.is_official(case)

    async def check_may_see(self, case: Case) -> None:
        if not await self.may_see(case):
            raise no_such_case()

    async def check_official(self, case: Case) -> None:
        if self.reader in case.parties:
            raise ApiError("forbidden", "nobody is an arbiter of their own match", "own_match")
        if case.tournament and self.reader in (await self.panel(case.tournament)).entrants:
            raise ApiError("forbidden", "an entrant is no arbiter anywhere in their tournament", "entrant")
        if not await self.is_official(case):
            raise no_such_case()

    async def check_may_rule(self, case: Case) -> None:
        await self.check_official(case)
        check_waiting(case)
        if await self.may_rule(case):
            return
        if self.reader in case.resetters:
            raise ApiError("forbidden", "you reset the claimant's password, so another must hear this case")
        if case.status == "appealed":
            raise ApiError("forbidden", "an appeal is for a director who did not make the ruling, or else a site admin")
        raise result_appealed()

    async def hearers(self, case: Case) -> set[str]:
        """Who hears the case at the stage that it has reached. It is empty if none of them can sign in."""
        on_appeal = bool(case.of_type("appealed"))
        # A closed case stays with those who heard it, although its own outcome would now send it to others.
        about_match = await self._cases.listed_under(case.match)
        appeals = appeals_in(other for other in about_match if case.waiting or other.id != case.id)
        barred = case.parties | appeals.against | {ruling["by"]["id"] for ruling in case.rulings[:1] if on_appeal}
        barred |= case.resetters
        admins, staff = await self._admins(case), await self._staff(case)
        directors = set((await self.panel(case.tournament)).directors) if case.tournament else set()
        if appeals.last_word:
            choices = [admins | (directors & {appeals.last_word})]
        else:
            choices = [directors if on_appeal else staff, admins]
        for choice in choices:
            for player in choice - barred:
                # One who cannot sign in must not keep the case from the site's admins.
                if await self._can_sign_in(player):
                    return choice - barred
        return set()

    async def _has_authority(self, case: Case) -> bool:
        # Every account asks about every waiting case, so strangers are turned away before anything is read.
        concerned = self.reader in await self._staff(case) or self.reader in await self._admins(case)
        return concerned and self.reader in await self.hearers(case)

    async def _staff(self, case: Case) -> set[str]:
        if not case.tournament:
            return await self._holders("arbiter") | await self._holders("admin")
        panel = await self.panel(case.tournament)
        return {*panel.directors, *panel.arbiters}

    async def _admins(self, case: Case) -> set[str]:
        entrants = (await self.panel(case.tournament)).entrants if case.tournament else ()
        return (await self._holders("admin")).difference(entrants)

    async def _holders(self, role: str) -> set[str]:
        if self._grants is None:
            self._grants = (await call(self._accounts.ListRoles, ListRolesRequest())).grants
        return {grant.player.id for grant in self._grants if grant.role == role}

    async def _can_sign_in(self, player: str) -> bool:
        if player not in self._able:
            profile = await call(self._accounts.GetProfile, GetProfileRequest(player=player))
            self._able[player] = not (profile.banned or profile.closed)
        return self._able[player]


PermissionsOf = Callable[[str], CasePermissions]
"""From a reader's id."""
