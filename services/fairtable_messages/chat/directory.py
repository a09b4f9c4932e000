"""Asks the other services who is who. It asks afresh each time, so a dismissal or a new holder counts at once."""

from collections.abc import Collection, Mapping
from typing import cast

from grpc import aio

from fairtable_api.common import Player, player_of
from fairtable_domain.errors import no_such_match
from fairtable_domain.match_ids import engine_of
from fairtable_messages.chat.rooms import Member, Membership, Room, TournamentPeople, entry_key
from fairtable_proto.v1.accounts_pb2 import GetProfileRequest, ListRolesRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.engine_pb2 import GetHoldersRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from fairtable_proto.v1.tournaments_pb2 import ListMembersRequest
from fairtable_proto.v1.tournaments_pb2_grpc import TournamentsServiceStub
from fairtable_runtime.rpc import call
from fairtable_tournament_log.state import Role

SECONDS = 3
"""Less than the gateway waits, so that its caller is told which service is away."""


class Directory:
    def __init__(self, accounts: aio.Channel, tournaments: aio.Channel, engines: Mapping[str, aio.Channel]) -> None:
        self._accounts, self._tournaments = AccountsServiceStub(accounts), TournamentsServiceStub(tournaments)
        self._engines = {name: EngineServiceStub(channel) for name, channel in engines.items()}

    async def membership(self, room: Room, only: Collection[str] | None = None) -> Membership:
        """With `only`, a tournament's room may leave the other entrants out."""
        if room.kind == "table":
            return await self._table(room)
        if room.kind == "tournament":
            people = await self.tournament(room.subject, only or (), everyone=only is None)
        else:
            people = await self.tournament(room.subject, entrants=[room.entrant])
        return Membership(room, people.members_of(room), people)

    async def tournament(
        self, id: str, players: Collection[str] = (), entrants: Collection[int] = (), everyone: bool = False
    ) -> TournamentPeople:
        request = ListMembersRequest(tournament=id, everyone=everyone, players=players, entrants=entrants)
        found, members = await call(self._tournaments.ListMembers, request, SECONDS), {}
        for each in found.members:
            # A commentator is kept behind by the delay, and chat has none.
            if each.entrant or each.role != "commentator" or not found.delayed:
                player, role = each.player, cast(Role | None, each.role or None)
                key = entry_key(each.entrant) if each.entrant else f"staff:{player.id}"
                members[player.id] = Member(player.id, key, player.name, each.entrant, role, each.invited)
        return TournamentPeople(id, found.name, found.race, members)

    async def site_moderators(self) -> set[str]:
        grants = (await call(self._accounts.ListRoles, ListRolesRequest(), SECONDS)).grants
        return {grant.player.id for grant in grants if grant.role in ("admin", "arbiter")}

    async def player(self, id: str) -> Player:
        profile = await call(self._accounts.GetProfile, GetProfileRequest(player=id), SECONDS)
        return player_of(profile.player)

    async def _table(self, room: Room) -> Membership:
        if not (engine := self._engines.get(engine_of(room.id))):
            raise no_such_match()
        table = await call(engine.GetHolders, GetHoldersRequest(match=room.id), SECONDS)
        seats = {player: Member(player, f"seat:{seat}") for seat, player in enumerate(table.players) if player}
        return Membership(room, seats, await self.tournament(table.tournament, seats) if table.tournament else None)
