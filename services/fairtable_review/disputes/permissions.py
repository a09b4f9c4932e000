"""Who may see a case, and who may rule on it. It is asked afresh each time, so a dismissal counts at once."""

from grpc import aio

from fairtable_proto.v1.accounts_pb2 import GetProfileRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.tournaments_pb2 import GetPanelRequest, GetPanelResponse
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_review.disputes.case import Case
from fairtable_review.disputes.repository import no_such_case
from fairtable_runtime.rpc import ApiError, call


def check_waiting(case: Case) -> None:
    if not case.waiting:
        raise ApiError("not_now", "this case has been ruled on", "case_decided")


class CasePermissions:
    """What one reader may do, for the length of one request."""

    def __init__(self, accounts: aio.Channel, tournaments: aio.Channel, reader: str) -> None:
        self._accounts, self._tournaments = AccountsServiceStub(accounts), TournamentsServiceStub(tournaments)
        self.reader = reader
        self._panels: dict[str, GetPanelResponse] = {}
        self._roles: set[str] | None = None

    async def panel(self, tournament: str) -> GetPanelResponse:
        if tournament not in self._panels:
            self._panels[tournament] = await call(self._tournaments.GetPanel, GetPanelRequest(tournament=tournament))
        return self._panels[tournament]

    async def may_rule(self, case: Case) -> bool:
        return case.waiting and await self._has_authority(case, on_appeal=case.status == "appealed")

    async def is_official(self, case: Case) -> bool:
        return await self._has_authority(case, False) or (
            bool(case.of_type("appealed")) and await self._has_authority(case, True)
        )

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
        if not await self.may_rule(case):
            raise ApiError("forbidden", "an appeal is for a director who did not make the ruling, or else a site admin")

    async def _has_authority(self, case: Case, on_appeal: bool) -> bool:
        first = {ruling["by"]["id"] for ruling in case.rulings[:1]} if on_appeal else set()
        if self.reader in case.parties | first:
            return False
        if not case.tournament:
            return await self._has_role("admin" if on_appeal else "arbiter")
        panel = await self.panel(case.tournament)
        if not on_appeal:
            return self.reader in (*panel.directors, *panel.arbiters)
        if self.reader in (directors := set(panel.directors) - first):
            return True
        for director in directors:
            # One who cannot sign in must not keep the appeal from the site's admins.
            profile = await call(self._accounts.GetProfile, GetProfileRequest(player=director))
            if not (profile.banned or profile.closed):
                return False
        return self.reader not in panel.entrants and await self._has_role("admin")

    async def _has_role(self, role: str) -> bool:
        if self._roles is None:
            self._roles = set((await call(self._accounts.GetProfile, GetProfileRequest(player=self.reader))).roles)
        return role in self._roles
