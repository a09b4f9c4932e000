"""What the messages service needs to mail personal links. An address only passes through here, and is never kept."""

from typing import Any

from fairtable_proto.v1 import tournaments_pb2 as pb
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournaments import invitations, rosters
from fairtable_tournaments.queries import QueryRpcs


class InviteeRpcs(QueryRpcs):
    async def ListInvitees(self, request: pb.ListInviteesRequest, context: Any) -> pb.ListInviteesResponse:
        live = (loaded := await self._repository.get(request.tournament)).live
        entrants = [live.entrants.get(request.entrant)] if request.entrant else list(live.entrants.values())
        return pb.ListInviteesResponse(
            name=live.settings.name,
            approved=live.approved,
            over=live.status not in ("entry", "running"),
            directors=[player for player in live.staff if live.role_of(player) == "director"],
            host_key=self._repository.host_key,
            merged_into=live.merged_into,
            invitees=[
                pb.Invitee(
                    number=entrant.number,
                    name=live.name_of(entrant),
                    link=entrant.link,
                    code=invitations.code_of(loaded, entrant) or "",
                    claimed=entrant.claimed,
                    # Whoever waits needs their link too, to see their position and to be told when they move up.
                    out=entrant.out not in (None, "waiting"),
                )
                for entrant in entrants
                if entrant and entrant.link and entrant.ejected_by != "host"
            ],
        )

    async def ReadRosterAddresses(
        self, request: pb.ReadRosterAddressesRequest, context: Any
    ) -> pb.ReadRosterAddressesResponse:
        live = (await self._for_director(request)).live
        written = await rosters.addresses_by_name(request.file, request.choice)
        named = {entrant.number: live.name_of(entrant).casefold() for entrant in live.entrants.values() if entrant.link}
        found = [pb.RosterAddress(entrant=n, address=written[name]) for n, name in named.items() if name in written]
        if not found:
            raise ApiError("bad_roster", "the file has no address beside the name of an entrant", "no_addresses")
        return pb.ReadRosterAddressesResponse(addresses=found)
