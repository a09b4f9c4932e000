"""How many waiting cases one player may have, and how many are kept for accounts and for tournaments."""

from fairtable_domain.shares import Ceiling, no_room
from fairtable_proto.v1.tournaments_pb2 import GetPanelResponse
from fairtable_review.disputes.case import Case
from fairtable_runtime.rpc import ApiError

MOST_CASES_A_PLAYER, FEW_CASES = 50, 3
"""Counted apart for tournaments, so that unheard friendly cases cannot cost a player their call to an arbiter."""
FOR_GUESTS, FOR_ACCOUNTS = Ceiling(3000, 4000), Ceiling(5000, 6000)
FOR_TOURNAMENTS, FOR_APPROVED = Ceiling(7000, 8500), Ceiling(9000, 10_000)


class CaseShares:
    """It follows from the waiting cases alone, so loading them after a restart brings it back."""

    def __init__(self) -> None:
        self._holders: dict[str, tuple[str, bool]] = {}
        self._held: dict[tuple[str, bool], set[str]] = {}
        """By player, and by whether it is in a tournament."""
        self._locked_out: set[str] = set()
        """Those that a key raised. They are counted apart, so that whoever has the account cannot crowd them out."""

    def update(self, case: Case) -> None:
        self._locked_out.discard(case.id)
        if holder := self._holders.pop(case.id, None):
            self._held[holder].remove(case.id)
            if not self._held[holder]:
                del self._held[holder]
        if case.waiting:
            self._holders[case.id] = holder = case.brought_by, bool(case.tournament)
            self._held.setdefault(holder, set()).add(case.id)
            if case.signer:
                self._locked_out.add(case.id)

    def held_by(self, player: str) -> list[str]:
        return [*self._held.get((player, False), ()), *self._held.get((player, True), ())]

    def check(self, player: str, has_account: bool, panel: GetPanelResponse | None, locked_out: bool = False) -> None:
        """Before a case is raised or appealed. `panel` is that of its tournament."""
        held = sum((id in self._locked_out) == locked_out for id in self._held.get((player, panel is not None), ()))
        if held >= MOST_CASES_A_PLAYER:
            detail = f"you have {held} cases waiting; withdraw one (see GET /me/cases), or wait for a ruling"
            raise ApiError("too_many_cases", detail, "too_many_cases", {"count": str(held)})
        if panel is None:
            ceiling = FOR_ACCOUNTS if has_account else FOR_GUESTS
        else:
            ceiling = FOR_APPROVED if panel.approved else FOR_TOURNAMENTS
        if ceiling.is_reached(len(self._holders), held >= FEW_CASES):
            raise no_room("case", has_account or panel is not None)
